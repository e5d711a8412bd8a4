package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refgate/refgate/internal/app"
	"github.com/refgate/refgate/internal/inspect"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

type refsCommand struct {
	inputFlags
	output, referrer, secret, configMap string
}

func newRefsCommand() *cobra.Command {
	var c refsCommand
	c.addTo(&cobra.Command{
		Use:   "refs",
		Short: "Show who references which Secret or ConfigMap, and what is broken",
		Long: "Show each reference to a Secret or ConfigMap: its referrer, field, state, and the reason if it is broken.\n" +
			"Only referenced objects are read, and no value is printed.\n\n" +
			"The exit status is 1 if a reference that is shown is broken, and 2 if the input cannot be read.",
		Example: `  # Every reference in the cluster
  refgate refs -A

  # What breaks if I delete this Secret?
  refgate refs -n shop --secret web-tls

  # What does this consumer need?
  refgate refs -n shop --referrer kongconsumer/alice -o json

  # Draw the references of some manifests
  refgate refs -f deploy/ -o dot | dot -Tsvg > references.svg`,
	}, slices.Concat(selectionFlags, translationFlags)...)
	c.addKongFlags()
	f := c.cmd.Flags()
	f.VarP(app.OneOf(&c.output, "table", "json", "mermaid", "dot"), "output", "o", "How to print the references.")
	f.StringVar(&c.referrer, "referrer", "", "Show only the references of this `kind[/name]`.")
	f.StringVar(&c.secret, "secret", "",
		"Show only the references to this Secret, as `[namespace/]name`, and what deleting it would break.")
	f.StringVar(&c.configMap, "configmap", "", "As --secret, for the ConfigMap `[namespace/]name`.")
	return c.bind(c.run)
}

func (c *refsCommand) run(ctx context.Context) error {
	filter, err := c.filter()
	if err != nil {
		return err
	}
	result, err := c.inspect(ctx, false)
	if err != nil {
		return err
	}
	report := inspect.Report{References: c.references(result, filter), LeftOut: leftOut(result, filter)}
	for _, target := range targets(result, report.References, filter) {
		report.IfDeleted = append(report.IfDeleted, result.IfDeleted(ctx, target)...)
	}
	if err := c.printReport(report); err != nil {
		return err
	}
	c.noteAssumed(result.Assumed())
	c.noteLeftOut("Left out, so this answer may be incomplete:", report.LeftOut)
	if filter.Target.Name != "" {
		c.noteFilesOnly()
		c.noteAbsentTarget(report.References)
	}
	broken := 0
	for _, r := range report.References {
		if r.Broken() {
			broken++
		}
	}
	switch {
	case broken > 0:
		return findingsError(fmt.Sprintf("%s of %d", count(broken, "broken reference"), len(report.References)))
	case len(report.References)+len(report.IfDeleted) > 0:
	case filter.Namespace != "":
		c.notef("No references found in the namespace %s.", filter.Namespace)
	default:
		c.notef("No references found.")
	}
	return nil
}

// references returns those to show. The rest of a cluster below the files is shown only if it is asked for.
func (c *refsCommand) references(result *inspect.Inspection, filter inspect.Filter) []inspect.Reference {
	shown := filter.Apply(result.References())
	if !c.overlay || c.allNamespaces || filter.Target.Name != "" || c.referrer != "" {
		return shown
	}
	return slices.DeleteFunc(shown, func(r inspect.Reference) bool {
		return !result.Input().InFiles(r.Referrer) && !result.Input().InFiles(r.Target)
	})
}

// targets returns the objects that --secret or --configmap means. There are several if it gives no namespace.
func targets(result *inspect.Inspection, shown []inspect.Reference, filter inspect.Filter) (ids []object.ID) {
	if filter.Target.Name == "" {
		return nil
	}
	for _, r := range shown {
		if !slices.Contains(ids, r.Target) {
			ids = append(ids, r.Target)
		}
	}
	for _, ca := range result.LabelledCAs() {
		if filter.Matches(ca, ca) && !slices.Contains(ids, ca) {
			ids = append(ids, ca)
		}
	}
	return ids
}

// leftOut returns the omissions that could bear on the answer.
func leftOut(result *inspect.Inspection, filter inspect.Filter) []inspect.Omission {
	return slices.DeleteFunc(result.Omissions(), func(o inspect.Omission) bool {
		namesIt := slices.ContainsFunc(o.Targets, func(target object.ID) bool { return filter.Matches(o.Object, target) })
		if filter.Target.Name == "" {
			return !namesIt || !result.Input().MayMatter(o)
		}
		// Deleting a Secret also harms an object of another controller.
		// One that is undecided, or uses something unknown, may depend on it without naming it.
		mayDepend := result.Input().Partial && result.Input().MayMatter(o) && (o.Undecided || o.UsesUnknown)
		return !namesIt && !mayDepend
	})
}

// noteAbsentTarget explains why nothing is said about deleting a Secret that is kept out of the files, as most are.
func (c *refsCommand) noteAbsentTarget(shown []inspect.Reference) {
	i := slices.IndexFunc(shown, func(r inspect.Reference) bool { return r.State == reftrack.Absent.String() })
	if i >= 0 && c.filesOnly() {
		c.notef("%s is not in the files; --assume-secrets shows what deleting it would break.", shown[i].Target)
	}
}

func (c *refsCommand) printReport(report inspect.Report) error {
	switch c.output {
	case "table":
		return c.print(report.Table())
	case "mermaid":
		return c.printGraph(report.Mermaid(), report)
	case "dot":
		return c.printGraph(report.DOT(), report)
	}
	out, err := report.JSON()
	if err != nil {
		return err
	}
	return c.print(out)
}

// printGraph puts what a deletion would break on standard error, since a graph has no place for it.
func (c *refsCommand) printGraph(graph []byte, report inspect.Report) error {
	c.cmd.PrintErr(string(report.IfDeletedTable()))
	return c.print(graph)
}

func (c *refsCommand) filter() (filter inspect.Filter, err error) {
	filter.Namespace = c.scope()
	if c.referrer != "" {
		filter.Referrer, err = parseReferrer(c.referrer)
		if err != nil {
			return filter, err
		}
	}
	target, kind := cmp.Or(c.secret, c.configMap), object.Secret
	switch {
	case target == "":
		return filter, nil
	case c.secret != "" && c.configMap != "":
		return filter, errors.New("--secret and --configmap exclude each other: set one")
	case c.configMap != "":
		kind = object.ConfigMap
	}
	// A question about one Secret must show its referrers from every namespace, so the filter takes the Secret's own namespace.
	namespace, name, qualified := strings.Cut(target, "/")
	if !qualified {
		namespace, name = filter.Namespace, target
	}
	if !(reftrack.Ref{Kind: reftrack.Kind(kind), Namespace: cmp.Or(namespace, "any"), Name: name}).Valid() {
		return filter, fmt.Errorf("%q is not a name or a namespace/name", target)
	}
	filter.Namespace, filter.Target = namespace, object.ID{Kind: kind, Namespace: namespace, Name: name}
	return filter, nil
}

// parseReferrer takes a kind as kubectl does: singular or plural, in any case.
func parseReferrer(text string) (object.ID, error) {
	word, name, _ := strings.Cut(text, "/")
	for _, kind := range object.Kinds() {
		if !strings.Contains(name, "/") && (strings.EqualFold(word, string(kind)) || strings.EqualFold(word, kind.Type().Resource)) {
			return object.ID{Kind: kind, Name: name}, nil
		}
	}
	return object.ID{}, fmt.Errorf("--referrer: %q must be a kind or kind/name, such as ingress/web; give the namespace with -n", text)
}
