package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/object"
)

// rulePattern finds the rule that a finding starts with.
var rulePattern = regexp.MustCompile(`^spec\.rules\[\d+\](\.http\.paths\[\d+\])?`)

// isAboutAnotherRule reports whether a finding is limited to a rule of which the field is no part.
func isAboutAnotherRule(f model.Finding, field string) bool {
	return !strings.HasPrefix(field, rulePattern.FindString(f.Message))
}

// faultsOf returns the messages of an object's findings that may bear on one field, without mere advice.
func (in Input) faultsOf(id object.ID, field string) (messages []string) {
	for _, f := range in.Findings {
		if f.Object == id && f.Severity != model.Advice && !isAboutAnotherRule(f, field) {
			messages = append(messages, f.Message)
		}
	}
	return messages
}

// findingsAlong returns the findings about all that a request passes through.
func (in Input) findingsAlong(winner routing.Candidate, plugins chain) (findings []Finding) {
	owner, field := winner.Route.Owner.ID, routeOf(winner).Field
	along := in.Objects.servicesOf(winner)
	for _, link := range plugins {
		along = append(along, link.Owner.ID)
	}
	for _, f := range in.Findings {
		if f.Object == owner && !isAboutAnotherRule(f, field) || slices.Contains(along, f.Object) {
			findings = append(findings, Finding{Object: Object(f.Object), Severity: f.Severity.String(), Message: f.Message})
		}
	}
	return findings
}

// closurePattern finds the findings that end in a closed route.
var closurePattern = regexp.MustCompile(`(is|are) closed|the rule answers`)

// whyClosed returns the findings that have closed a route. A broken global plugin closes all, and is the only one to get a finding.
func (in Input) whyClosed(winner routing.Candidate) (causes []string) {
	owner, field := winner.Route.Owner.ID, routeOf(winner).Field
	isGlobal := func(id object.ID) bool {
		return id.Kind == object.KongClusterPlugin && in.Objects.find(id) != nil && annotations.IsGlobal(in.Objects.find(id))
	}
	for _, f := range in.Findings {
		if closurePattern.MatchString(f.Message) && (f.Object == owner && !isAboutAnotherRule(f, field) || isGlobal(f.Object)) {
			causes = append(causes, f.Object.String()+": "+f.Message)
		}
	}
	return causes
}
