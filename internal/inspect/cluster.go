package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

const concurrentReads = 16

// OfCluster lists what the controller would mirror, which of Secrets and ConfigMaps
// is only those labelled as CAs. It also returns what it had to do without: the
// kinds that the controller too would skip if they were forbidden, and, when it is
// limited to some namespaces, the forbidden kinds that have none.
func OfCluster(ctx context.Context, client *cluster.Client, opts controller.Options) (input *Input, skipped []object.Kind, err error) {
	input = newClusterInput(client, opts)
	for _, watch := range watchesOf(opts) {
		for _, namespace := range watch.Scopes() {
			switch err := input.list(ctx, client, watch, namespace); {
			case err == nil:
			case apierrors.IsForbidden(err) && (watch.Optional || watch.Kind.Type().ClusterScoped && len(opts.Namespaces) > 0):
				skipped = append(skipped, watch.Kind)
				input.noteUnlisted(watch)
			default:
				return nil, nil, err
			}
		}
	}
	return input, slices.Compact(skipped), nil
}

func newClusterInput(client *cluster.Client, opts controller.Options) *Input {
	reader := &secretReader{client: client, results: map[reftrack.Ref]reftrack.Result{}}
	return &Input{Options: opts, read: reader.read}
}

// list adds the objects of one kind in one namespace, or in all if that is empty.
func (s *Input) list(ctx context.Context, client *cluster.Client, watch cluster.Watch, namespace string) error {
	objects, err := client.List(ctx, watch, namespace)
	if err != nil && !errors.Is(err, cluster.ErrNotInstalled) {
		return fmt.Errorf("listing %s: %w", watch.Kind.Type().Resource, err)
	}
	s.Objects = append(s.Objects, objects...)
	return nil
}

// noteUnlisted records that a kind could not be listed. Without the labelled CAs, all is still known of who references what.
func (s *Input) noteUnlisted(watch cluster.Watch) { s.Partial = s.Partial || watch.LabelSelector == "" }

// secretReader reads Secrets and ConfigMaps by name. It reads each once, so that two translations that are compared see the same.
type secretReader struct {
	client  *cluster.Client
	results map[reftrack.Ref]reftrack.Result
}

// read never takes a failure for an absence.
func (r *secretReader) read(ctx context.Context, refs []reftrack.Ref) (controller.Lookup, error) {
	refs = slices.DeleteFunc(slices.Clone(refs), func(ref reftrack.Ref) bool {
		_, done := r.results[ref]
		return done
	})
	results := make([]reftrack.Result, len(refs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrentReads)
	for i, ref := range refs {
		group.Go(func() error {
			obj, err := r.client.Find(ctx, object.IDOfRef(ref))
			switch {
			case apierrors.IsForbidden(err):
				results[i] = reftrack.Result{Ref: ref, State: reftrack.Forbidden, Err: err}
			case err != nil:
				return fmt.Errorf("reading %s: %w", ref, err)
			default:
				results[i] = manifests.Lookup([]object.Object{obj})(ref)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, result := range results {
		r.results[result.Ref] = result
	}
	return func(ref reftrack.Ref) reftrack.Result {
		if result, ok := r.results[ref]; ok {
			return result
		}
		return reftrack.Result{Ref: ref, State: reftrack.Absent} // No object can have its name.
	}, nil
}
