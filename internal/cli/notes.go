package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/inspect"
	"github.com/refgate/refgate/internal/object"
)

// notef writes a note for the user to standard error, so that it stays out of the output.
func (s *inputFlags) notef(format string, args ...any) { s.cmd.PrintErrf(format+"\n", args...) }

// noteProfile says which router was assumed, unless the user has chosen one. Routes and findings differ between them.
func (s *inputFlags) noteProfile() {
	if !s.cmd.Flags().Changed("router-flavor") {
		s.notef("Assumed the router %s of Kong %s; --router-flavor and --kong-version choose another.", s.flavor, s.kongVersion)
	}
}

// noteSize warns those whose Kong may have a lower limit than the one that was assumed.
func (s *inputFlags) noteSize(bytes int64) {
	if bytes > defaultConfigLimit && !s.cmd.Flags().Changed(maxConfigSizeFlag) {
		s.notef("The config has about %d MiB, and Kong by default takes 10; --%s=10Mi shows what would give way.",
			bytes>>20, maxConfigSizeFlag)
	}
}

func (s *inputFlags) noteAssumed(ids []object.ID) {
	if len(ids) > 0 {
		s.notef("Assumed to exist, and not checked: %s.", firstFew(ids))
	}
}

func (s *inputFlags) noteLeftOut(heading string, omissions []inspect.Omission) {
	if len(omissions) > 0 {
		s.cmd.PrintErrf("%s\n%s", heading, inspect.OmissionsTable(omissions))
		s.noteRemedy(omissions)
	}
}

// noteRemedy says how to bring in the objects that lack a Gateway or a class.
func (s *inputFlags) noteRemedy(omissions []inspect.Omission) {
	switch {
	case !slices.ContainsFunc(omissions, func(o inspect.Omission) bool { return o.Undecided }):
	case s.filesOnly():
		s.notef("Where the files lack a Gateway or a class, add it with -f, or pass --assume-gateway NAMESPACE/NAME or --overlay.")
	case s.overlay:
		s.notef("For a Gateway that you may not read, or whose class you may not, pass --assume-gateway NAMESPACE/NAME.")
	}
}

func (s *inputFlags) noteFilesOnly() {
	if s.filesOnly() {
		s.notef("Only the files were searched; --overlay takes in the cluster.")
	}
}

// firstFew lists some objects, and counts those that would make the line too long.
func firstFew(ids []object.ID) string {
	const mostNamed = 10
	var names []string
	for _, id := range ids[:min(len(ids), mostNamed)] {
		names = append(names, id.String())
	}
	if len(ids) > mostNamed {
		names = append(names, fmt.Sprint("and ", len(ids)-mostNamed, " more"))
	}
	return strings.Join(names, ", ")
}
