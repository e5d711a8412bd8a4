package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/refgate/refgate/internal/app"
	"github.com/refgate/refgate/internal/explain"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/inspect"
	"github.com/refgate/refgate/internal/translate"
)

type explainCommand struct {
	inputFlags
	method, fleet, output string
	headers               []string
}

func newExplainCommand() *cobra.Command {
	var c explainCommand
	c.addTo(&cobra.Command{
		Use:   "explain URL",
		Short: "Say what Kong does with a request, and why",
		Long: "Say which rule takes a request and which ones lose it, the certificate, the plugins in running order,\n" +
			"and what the backend gets or why Kong answers by itself. No request is sent, and Kong is not asked.\n\n" +
			"The exit status is 0 whatever Kong would answer, and 2 if the URL or the input cannot be read.",
		Example: `  # Why does this answer 404?
  refgate explain https://shop.example.com/api/cart

  # Where would it go once these files are applied?
  refgate explain https://shop.example.com/api/cart -X POST -H 'X-Canary: yes' -f deploy/ --overlay

  # A gRPC call, for a script
  refgate explain grpcs://api.example.com/shop.Cart/Add --router-flavor expressions -o json`,
	}, slices.Concat(selectionFlags, translationFlags, []string{"gateway-fleet"})...)
	c.addKongFlags()
	f := c.cmd.Flags()
	f.StringVarP(&c.method, "method", "X", "", "Method of the request. Without it: GET, or POST for grpc:// and grpcs://.")
	f.StringArrayVarP(&c.headers, "header", "H", nil, "A header of the request, as `'Name: value'`. May be repeated.")
	f.StringVar(&c.fleet, "fleet", "",
		"Which Kongs get the request: "+fleet.DefaultFleet+", or a Gateway of --gateway-fleet. Unset, the first with a route for it.")
	f.VarP(app.OneOf(&c.output, "text", "json"), "output", "o", "What to print.")

	cmd := c.bind(c.run)
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return failureError{fmt.Errorf("name one URL, as in: %s https://shop.example.com/cart", c.cmd.CommandPath())}
		}
		return nil
	}
	return cmd
}

func (c *explainCommand) run(ctx context.Context) error {
	headers, err := explain.ParseHeaders(c.headers)
	if err != nil {
		return fmt.Errorf("--header: %w", err)
	}
	request, err := explain.NewRequest(c.method, c.cmd.Flags().Arg(0), headers)
	if err != nil {
		return err
	}
	fleets, err := c.fleets()
	if err != nil {
		return err
	}
	input, err := c.load(ctx, false)
	if err != nil {
		return err
	}
	inspection, explanation, err := c.explainInFirst(ctx, fleets, input, request)
	if err != nil {
		return err
	}
	if err := c.printExplanation(explanation); err != nil {
		return err
	}
	c.noteProfile()
	c.noteAssumed(inspection.Assumed())
	c.noteRemedy(slices.DeleteFunc(inspection.Foreign(), func(o inspect.Omission) bool {
		return !slices.ContainsFunc(explanation.LeftOut, func(l explain.LeftOut) bool { return l.Object == explain.Object(o.Object) })
	}))
	c.noteFilesOnly()
	return nil
}

// fleets returns those that may get the request. That depends on the address which the URL's host leads to, and we look up no names.
func (c *explainCommand) fleets() ([]translate.Fleet, error) {
	all := append([]translate.Fleet{c.options.Translate.Fleet}, c.options.DedicatedFleets...)
	if c.fleet == "" {
		return all, nil
	}
	i := slices.IndexFunc(all, func(f translate.Fleet) bool { return fleetName(f) == c.fleet })
	if i < 0 {
		return nil, fmt.Errorf("--fleet: %q is neither %s nor a NAMESPACE/GATEWAY of --gateway-fleet", c.fleet, fleet.DefaultFleet)
	}
	return all[i : i+1], nil
}

func fleetName(f translate.Fleet) string {
	if !f.IsDedicated() {
		return fleet.DefaultFleet
	}
	return f.Gateway.Namespace + "/" + f.Gateway.Name
}

// explainInFirst explains the request in the first fleet that has a route for it, or else in the very first.
func (c *explainCommand) explainInFirst(
	ctx context.Context, fleets []translate.Fleet, input *inspect.Input, request explain.Request,
) (chosen *inspect.Inspection, explanation *explain.Explanation, err error) {
	for _, f := range fleets {
		in := translate.Input{Now: time.Now(), Kong: c.profile(), Options: c.options.Translate}
		in.Options.Fleet = f
		inspection, err := input.Inspect(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		switch e := inspection.Explain(request); {
		case explanation == nil, explanation.Route == nil && e.Route != nil:
			chosen, explanation = inspection, e
		case e.Route != nil:
			c.notef("The Kongs of %s have a route for it too; --fleet %s explains that.", f.Gateway, fleetName(f))
		}
	}
	return chosen, explanation, nil
}

func (c *explainCommand) printExplanation(e *explain.Explanation) error {
	if c.output == "text" {
		return c.print(e.Text())
	}
	out, err := e.JSON()
	if err != nil {
		return err
	}
	return c.print(out)
}
