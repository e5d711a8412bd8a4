package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

var (
	errOverdue = errors.New("the initial state is not loaded")
	// errPartial marks a Kong that has objects which we lack only because we cannot read them.
	errPartial = errors.New("a Kong is left alone")
)

// foreignConfig decides whether a config that this process did not push may be replaced.
// Such a config is an earlier process's, which may have been able to read more than we can.
type foreignConfig struct {
	client *admin.Client
	// sources are the objects in the config that has that hash.
	hash    string
	sources []object.ID
}

// mayReplace returns nil if the target is at least as complete as the config with the given hash.
func (f *foreignConfig) mayReplace(ctx context.Context, hash string, now target) error {
	if now.graph.Phase == store.Overdue {
		return errOverdue
	}
	if hash != f.hash && now.graph.Doubts().Any() {
		tags, err := f.client.EntityTags(ctx)
		if err != nil {
			return fmt.Errorf("cannot read Kong's config, to see whether it has objects that Refgate cannot list: %w", err)
		}
		f.hash, f.sources = hash, sourcesOf(tags)
	}
	return checkComplete(now, f.sources)
}

// checkComplete returns nil if the target lacks nothing of some objects in Kong merely because we cannot read it.
func checkComplete(now target, sources []object.ID) error {
	doubts := now.graph.Doubts()
	if !doubts.Any() {
		return nil
	}
	ours := sourcesOf(now.build.result.Config.EntityTags())
	for _, source := range sources {
		_, kept := slices.BinarySearchFunc(ours, source, object.ID.Compare)
		if !kept && doubts.Cover(source) || doubts.Curtail(source) {
			return partialError(source, doubts)
		}
	}
	return nil
}

func (f *foreignConfig) forget() { f.hash, f.sources = "", nil }

// sourcesOf returns the objects that some entities were made from, sorted.
func sourcesOf(entityTags [][]string) (sources []object.ID) {
	for _, tags := range entityTags {
		if source, ours := model.Tags(tags).Source(); ours {
			sources = append(sources, source)
		}
	}
	slices.SortFunc(sources, object.ID.Compare)
	return slices.Compact(sources)
}

func partialError(source object.ID, doubts graph.Doubts) error {
	if len(doubts.Unreadable) == 0 {
		return fmt.Errorf("%w: its config has %s, which is not loaded yet", errPartial, source)
	}
	resources := make([]string, len(doubts.Unreadable))
	for i, kind := range doubts.Unreadable {
		resources[i] = kind.Type().Resource
	}
	return fmt.Errorf("%w: a push would take %s, or part of it, out of its config only because Refgate may not list %s; "+
		"grant list and watch, or turn the kind off with its --enable-controller flag", errPartial, source, strings.Join(resources, ", "))
}
