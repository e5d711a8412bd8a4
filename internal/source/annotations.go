package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// Notes are the findings about one version of an object, kept by a plan so that each translation can report them again.
type Notes []note

type note struct {
	severity model.Severity
	message  string
}

// Brokenf notes that some of what the object asks for is not served.
func (n *Notes) Brokenf(format string, args ...any) {
	*n = append(*n, note{model.Broken, fmt.Sprintf(format, args...)})
}

// Advisef notes that the object is served, but probably not as its author meant.
func (n *Notes) Advisef(format string, args ...any) {
	*n = append(*n, note{model.Advice, fmt.Sprintf(format, args...)})
}

// AddProblems notes the annotations that cannot be honoured, and reports whether the object's routes must be closed for that.
func (n *Notes) AddProblems(problems []annotations.Problem) (closed bool) {
	for _, problem := range problems {
		if problem.Protective {
			n.Brokenf("%s; the routes are closed", problem)
			closed = true
		} else {
			n.Brokenf("%s; it is ignored", problem)
		}
	}
	return closed
}

// Messages returns the text of each finding.
func (n Notes) Messages() (messages []string) {
	for _, note := range n {
		messages = append(messages, note.message)
	}
	return messages
}

// ReportTo gives the findings to the object's owner.
func (n Notes) ReportTo(report *model.Report, owner model.Owner) {
	for _, note := range n {
		report.Add(owner, note.severity, note.message)
	}
}

// Handling returns what a route's annotations say about the requests that it has taken.
func Handling(settings *annotations.Route) model.Handling {
	return model.Handling{
		StripPath:      model.ChoiceOf(settings.StripPath),
		PreserveHost:   model.ChoiceOf(settings.PreserveHost),
		BufferRequest:  model.ChoiceOf(settings.RequestBuffering),
		BufferResponse: model.ChoiceOf(settings.ResponseBuffering),
		RedirectStatus: int32(settings.RedirectCode),
		RegexPriority:  int32(ptr.Deref(settings.RegexPriority, 0)),
		PathHandling:   settings.PathHandling,
	}
}

// Ordering leaves a route's order to Kong if it has an annotation that people set in order to change that order.
func Ordering(settings *annotations.Route) model.Ordering {
	if settings.RegexPriority != nil || len(settings.Methods)+len(settings.Headers)+len(settings.SNIs) > 0 {
		return model.ByKong
	}
	return model.BySpecification
}

// HeaderMatches returns the matches in a route's header annotations, sorted by name.
// It leaves out a header with a regex that Kong would refuse, and returns that as a problem.
func HeaderMatches(settings *annotations.Route, flavor kong.Flavor) (matches []model.FieldMatch, problems []annotations.Problem) {
	for _, name := range slices.Sorted(maps.Keys(settings.Headers)) {
		match, valid := model.FieldMatch{Name: name}, true
		for _, value := range settings.Headers[name] {
			text, isRegex := strings.CutPrefix(value, annotations.HeaderRegexPrefix)
			match.Values = append(match.Values, model.Value{Text: text, Regex: isRegex})
			if !isRegex {
				continue
			}
			if err := model.CheckRegex(text, flavor); err != nil {
				valid = false
				problems = append(problems, annotations.Problem{
					Key: annotations.HeadersPrefix + name, Cause: "has a bad value: " + err.Error(), Protective: true,
				})
			}
		}
		if valid {
			matches = append(matches, match)
		}
	}
	return matches, problems
}
