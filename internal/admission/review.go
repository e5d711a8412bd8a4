package admission

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source/kongcrd/credentials"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
)

// reviewed are the kinds that are checked.
var reviewed = map[object.Kind]bool{
	object.KongPlugin: true, object.KongClusterPlugin: true, object.KongConsumer: true,
	object.Secret: true, object.Ingress: true, object.HTTPRoute: true,
}

// Reviewer judges objects by what the controller has in memory, and by live reads for the rest.
type Reviewer struct {
	Options controller.Options
	Cluster controller.Cluster
	Store   *store.Store
	// Fleets are asked in turn. An object is refused only if it suits none that could serve it.
	Fleets []*fleet.Fleet

	index index
}

// FollowStore has the reviewer index the plugins and consumers in its store. It must be called before any is stored.
func (r *Reviewer) FollowStore() { r.Store.Observer = &r.index }

// verdict is the outcome of a review. Any fault refuses the object.
type verdict struct{ faults, warnings []string }

// review judges a write. old is nil for a new object.
func (r *Reviewer) review(ctx context.Context, obj, old object.Object) verdict {
	if ns := obj.GetNamespace(); ns != "" && !r.Options.WatchesNamespace(ns) {
		return verdict{}
	}
	if r.Options.Shard.LeavesToOthers(obj) {
		return verdict{}
	}
	var v verdict
	inMemory := r.newValidation(false)
	if reviewed[object.IDOf(obj).Kind] {
		v = inMemory.judge(ctx, obj)
	}
	if len(v.faults) > 0 {
		v = r.confirm(ctx, obj, old)
	}
	if len(v.faults) == 0 {
		v.warnings = append(v.warnings, inMemory.advise(ctx, obj)...)
	}
	return v
}

// turnAway refuses one of our objects that is past a limit, unless its kind is never refused or it was past one before.
func (r *Reviewer) turnAway(ctx context.Context, obj object.Object, excess string, wasTooLarge bool) verdict {
	if wasTooLarge || !reviewed[object.IDOf(obj).Kind] {
		return r.passOver(ctx, obj, excess)
	}
	if !r.isOurs(ctx, obj) {
		return verdict{}
	}
	return verdict{faults: []string{"it is too large: " + excess + "; split it into several objects"}}
}

// passOver admits an object unchecked, and says why if it is ours.
func (r *Reviewer) passOver(ctx context.Context, obj object.Object, why string) verdict {
	if !r.isOurs(ctx, obj) {
		return verdict{}
	}
	return verdict{warnings: []string{"Refgate has not checked this object: " + why}}
}

// isOurs reports whether the controller would serve an object. It reads no Secret.
func (r *Reviewer) isOurs(ctx context.Context, obj object.Object) bool {
	if r.Options.Shard.LeavesToOthers(obj) {
		return false
	}
	objects := append(r.newValidation(false).ownersOf(obj), obj)
	unread := func(ref reftrack.Ref) reftrack.Result { return reftrack.Result{Ref: ref, State: reftrack.Absent} }
	return controller.Settle(ctx, r.Options, objects, unread).Object(object.IDOf(obj)) != nil
}

// confirm judges a write again that seems to have faults.
func (r *Reviewer) confirm(ctx context.Context, obj, old object.Object) verdict {
	// What is in memory may be one write behind, as in the middle of a kubectl apply, so only live reads may refuse.
	live := r.newValidation(true)
	v := live.judge(ctx, obj)
	if old == nil || len(v.faults) == 0 {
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

func (val *validation) judge(ctx context.Context, obj object.Object) verdict {
	if secret, ok := obj.(*corev1.Secret); ok {
		return val.judgeSecret(ctx, reftrack.FromSecret(secret))
	}
	return val.judgeObject(ctx, obj)
}

// judgeSecret checks a credential by itself, and then each plugin and consumer that uses the Secret with its new content.
func (val *validation) judgeSecret(ctx context.Context, secret *reftrack.Object) (v verdict) {
	// These two types are valid for a KIC that may share the cluster.
	if label, ok := secret.Labels[annotations.CredentialLabel]; ok && label != "konnect" && label != "mtls-auth" {
		credential, err := credentials.Parse(secret)
		if err != nil {
			return verdict{faults: []string{err.Error()}}
		}
		v.warnings = credential.Warnings
	}
	val.answers[secret.Ref] = reftrack.Result{Ref: secret.Ref, State: reftrack.Present, Object: secret}
	users := val.usersOf(ctx, secret.Ref)
	if values := estimateValues(secret.Data); len(users) > 0 && values > maxValues {
		v.warnings = append(v.warnings, "Refgate has not checked what uses this Secret: "+size{values: values}.excess())
		return v
	}
	for _, user := range users {
		if ctx.Err() != nil {
			v.warnings = append(v.warnings, "Refgate has not checked all that uses this Secret, for want of time")
			break
		}
		faults := val.judgeObject(ctx, user).faults
		if len(faults) == 0 {
			continue
		}
		// What is wrong with the user even without this Secret is not the Secret's fault.
		val.answers[secret.Ref] = reftrack.Result{Ref: secret.Ref, State: reftrack.Absent}
		unrelated := val.judgeObject(ctx, user).faults
		val.answers[secret.Ref] = reftrack.Result{Ref: secret.Ref, State: reftrack.Present, Object: secret}
		for _, fault := range faults {
			if !slices.Contains(unrelated, fault) {
				v.faults = append(v.faults, fmt.Sprintf("it would break %s: %s", object.IDOf(user), fault))
			}
		}
	}
	return v
}

func (val *validation) judgeObject(ctx context.Context, obj object.Object) (v verdict) {
	g := controller.Settle(ctx, val.Options, append(val.surroundings(ctx, obj), obj), func(ref reftrack.Ref) reftrack.Result {
		return val.read(ctx, ref)
	})
	stored := g.Object(object.IDOf(obj))
	if stored == nil { // It is another controller's.
		return v
	}
	for _, fleet := range val.Fleets {
		validator := fleet.Validator()
		checked := check(g, validator, stored)
		for _, p := range checked.Panics {
			log.FromContext(ctx).Error(model.ErrPanic, "Please report this bug", "object", p.Object.String(), "stack", p.Stack)
		}
		if checked.Foreign {
			continue
		}
		own := askKong(ctx, validator, checked)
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
func check(g *graph.Graph, validator fleet.Validator, obj object.Object) translate.Checked {
	in := translate.Input{Graph: g, Now: time.Now(), Kong: validator.Profile, Options: validator.Options}
	checked := translate.Check(in, obj)
	if validator.Profile.Version != "" {
		return checked
	}
	for _, in.Kong.Flavor = range []kong.Flavor{kong.Expressions, kong.Traditional} {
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
func askKong(ctx context.Context, validator fleet.Validator, checked translate.Checked) verdict {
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
	if validator.Kong == nil && len(checked.Routes)+len(checked.Plugins) > 0 {
		heard("", "", admin.ErrNoKong)
		return v
	}
	for _, route := range checked.Routes {
		if cause, err := validator.Kong.ValidateRoute(ctx, route); !heard("the route "+*route.Name, cause, err) {
			return v
		}
	}
	for _, plugin := range checked.Plugins {
		if cause, err := validator.Kong.ValidatePlugin(ctx, plugin); !heard("the plugin "+*plugin.Name, cause, err) {
			return v
		}
	}
	return v
}
