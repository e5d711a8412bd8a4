package admission

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/credentials"
	"github.com/refgate/refgate/internal/dataplane"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
)

// reviewed are the kinds that are checked.
var reviewed = map[object.Kind]bool{
	object.KongPlugin: true, object.KongClusterPlugin: true, object.KongConsumer: true, object.Secret: true, object.Ingress: true, object.HTTPRoute: true,
}

// Reviewer judges objects by what the controller has in memory, and by live reads for the rest.
type Reviewer struct {
	Options controller.Options
	Cluster controller.Cluster
	Store   *store.Store
	// Fleets are asked in turn. An object is refused only if it suits none that could serve it.
	Fleets []*dataplane.Fleet
}

// verdict is the outcome of a review. Any fault refuses the object.
type verdict struct{ faults, warnings []string }

// review judges a write. old is nil for a new object.
func (r *Reviewer) review(ctx context.Context, obj, old object.Object) verdict {
	if ns := obj.GetNamespace(); ns != "" && !r.watches(ns) {
		return verdict{}
	}
	v := r.newTrial(false).judge(ctx, obj)
	if len(v.faults) == 0 {
		return v
	}
	// What is in memory may be one write behind, as in the middle of a kubectl apply, so only live reads may refuse.
	live := r.newTrial(true)
	if v = live.judge(ctx, obj); old == nil || len(v.faults) == 0 {
		return v
	}
	// A fault that is there already must not block other edits: the object may date from KIC, which let it pass.
	known := live.judge(ctx, old).faults
	v.faults = slices.DeleteFunc(v.faults, func(fault string) bool {
		if slices.Contains(known, fault) {
			v.warnings = append(v.warnings, fault)
			return true
		}
		return false
	})
	return v
}

func (r *Reviewer) watches(namespace string) bool {
	return len(r.Options.Namespaces) == 0 || slices.Contains(r.Options.Namespaces, namespace)
}

func (t *trial) judge(ctx context.Context, obj object.Object) verdict {
	if secret, ok := obj.(*corev1.Secret); ok {
		return t.judgeSecret(ctx, reftrack.FromSecret(secret))
	}
	return t.judgeObject(ctx, obj)
}

// judgeSecret checks a credential by itself, and then each plugin and consumer that uses the Secret with its new content.
func (t *trial) judgeSecret(ctx context.Context, secret *reftrack.Object) (v verdict) {
	// These two types are valid for a KIC that may share the cluster.
	if label, ok := secret.Labels[annotations.CredentialLabel]; ok && label != "konnect" && label != "mtls-auth" {
		credential, err := credentials.Parse(secret)
		if err != nil {
			return verdict{faults: []string{err.Error()}}
		}
		v.warnings = credential.Warnings
	}
	t.answers[secret.Ref] = reftrack.Result{Ref: secret.Ref, State: reftrack.Present, Object: secret}
	for _, user := range t.usersOf(ctx, secret.Ref) {
		faults := t.judgeObject(ctx, user).faults
		if len(faults) == 0 {
			continue
		}
		// What is wrong with the user even without this Secret is not the Secret's fault.
		t.answers[secret.Ref] = reftrack.Result{Ref: secret.Ref, State: reftrack.Absent}
		unrelated := t.judgeObject(ctx, user).faults
		t.answers[secret.Ref] = reftrack.Result{Ref: secret.Ref, State: reftrack.Present, Object: secret}
		for _, fault := range faults {
			if !slices.Contains(unrelated, fault) {
				v.faults = append(v.faults, fmt.Sprintf("it would break %s: %s", object.IDOf(user), fault))
			}
		}
	}
	return v
}

func (t *trial) judgeObject(ctx context.Context, obj object.Object) (v verdict) {
	snapshot := controller.Settle(ctx, t.Options, append(t.surroundings(ctx, obj), obj), func(ref reftrack.Ref) reftrack.Result {
		return t.read(ctx, ref)
	})
	stored := snapshot.Object(object.IDOf(obj))
	if stored == nil { // It is another controller's.
		return v
	}
	for _, fleet := range t.Fleets {
		kong := fleet.Validator()
		checked := check(snapshot, kong, stored)
		if checked.Foreign {
			continue
		}
		own := askKong(ctx, kong, checked)
		if len(own.faults) == 0 {
			return own
		}
		if len(v.faults) == 0 {
			v = own
		}
	}
	return v
}

// check runs translation's checks. Until a Kong has answered, its router is a guess, and only what suits none is a fault.
func check(snapshot *store.Snapshot, kong dataplane.Validator, obj object.Object) translate.Checked {
	in := translate.Input{Snapshot: snapshot, Now: time.Now(), Kong: kong.Profile, Options: kong.Options}
	checked := translate.Check(in, obj)
	if kong.Profile.Version != "" {
		return checked
	}
	for _, in.Kong.Flavor = range []kongconfig.Flavor{kongconfig.Expressions, kongconfig.Traditional} {
		if len(checked.Faults) == 0 {
			break
		}
		if other := translate.Check(in, obj); len(other.Faults) < len(checked.Faults) {
			checked = other
		}
	}
	return checked
}

// askKong adds Kong's verdict to translation's.
func askKong(ctx context.Context, kong dataplane.Validator, checked translate.Checked) verdict {
	v := verdict{faults: checked.Faults}
	for _, missing := range checked.Missing {
		v.warnings = append(v.warnings, missing+", so what needs it is neither checked nor served for now")
	}
	// heard records Kong's answer, and reports whether it gave one.
	heard := func(what, cause string, err error) bool {
		if err != nil {
			v.warnings = append(v.warnings, fmt.Sprintf("Kong has not checked this object: %v", err))
		} else if cause != "" {
			v.faults = append(v.faults, fmt.Sprintf("Kong refuses %s: %s", what, cause))
		}
		return err == nil
	}
	for _, route := range checked.Routes {
		if cause, err := kong.Route(ctx, route); !heard("the route "+*route.Name, cause, err) {
			return v
		}
	}
	for _, plugin := range checked.Plugins {
		if cause, err := kong.Plugin(ctx, plugin); !heard("the plugin "+*plugin.Name, cause, err) {
			return v
		}
	}
	return v
}
