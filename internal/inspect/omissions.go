package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	netv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Omission is an object that the controller would not look at, or not in full.
type Omission struct {
	Object object.ID
	Reason string
	// Targets are the Secrets and ConfigMaps that it names, and that are not read for it.
	Targets []object.ID
	// Undecided is true if an object that the input lacks could bring it in, with all that it uses.
	Undecided bool
	// UsesUnknown is true if it is served, but the references of a Service or plugin that it uses are not known.
	UsesUnknown bool
}

// MayMatter reports whether an omission could come as a surprise. It cannot if it is of a cluster that was read in full.
func (s *Input) MayMatter(o Omission) bool {
	mayHaveUnseenRoute := s.inFiles == nil && slices.Contains(passive, o.Object.Kind)
	return s.InFiles(o.Object) || s.Partial && (o.Undecided || mayHaveUnseenRoute)
}

// passive kinds are stored only while something uses them, so being left out says nothing about them.
var passive = []object.Kind{
	object.Secret, object.ConfigMap, object.Service, object.EndpointSlice, object.IngressClass, object.IngressClassParameters,
	object.KongUpstreamPolicy, object.KongIngress, object.Namespace, object.ReferenceGrant, object.BackendTLSPolicy, object.GatewayClass,
}

// omissionFinder compares an input with the graph that came of it.
type omissionFinder struct {
	input   *Input
	graph   *graph.Graph
	objects map[object.ID]object.Object
}

func (s *Input) omissionFinder(g *graph.Graph) omissionFinder {
	return omissionFinder{input: s, graph: g, objects: byID(s.Objects)}
}

// Foreign returns the routes, consumers and the like that the controller would not serve, sorted.
func (s *Inspection) Foreign() []Omission {
	return sortedOmissions(s.input.omissionFinder(s.translation.Graph).foreign())
}

// Omissions returns all that References and IfDeleted say nothing about, sorted.
func (s *Inspection) Omissions() []Omission {
	return sortedOmissions(s.input.omissionFinder(s.translation.Graph).all())
}

// Omissions returns all that Refs says nothing about, sorted.
func (s *Input) Omissions(ctx context.Context) []Omission {
	finder := s.omissionFinder(s.outline(ctx))
	return sortedOmissions(slices.Concat(finder.all(), finder.unread()))
}

func sortedOmissions(omissions []Omission) []Omission {
	slices.SortFunc(omissions, func(a, b Omission) int { return cmp.Or(a.Object.Compare(b.Object), cmp.Compare(a.Reason, b.Reason)) })
	return slices.CompactFunc(omissions, func(a, b Omission) bool {
		return a.Object == b.Object && a.Reason == b.Reason && slices.Equal(a.Targets, b.Targets)
	})
}

func (f omissionFinder) all() []Omission {
	return slices.Concat(f.foreign(), f.unused(), f.missing(), f.replaced())
}

func (f omissionFinder) foreign() (omissions []Omission) {
	for id, obj := range f.objects {
		if !slices.Contains(passive, id.Kind) && f.graph.Object(id) == nil {
			reason, undecided := f.whyNotServed(obj)
			omissions = append(omissions, Omission{Object: id, Reason: reason, Targets: targetsOf(obj), Undecided: undecided})
		}
	}
	return omissions
}

// unused returns the Services and policies that name a Secret or ConfigMap, and that no served route leads to.
func (f omissionFinder) unused() (omissions []Omission) {
	for id, obj := range f.objects {
		if !slices.Contains(passive, id.Kind) || f.graph.Object(id) != nil {
			continue
		}
		if targets := targetsOf(obj); len(targets) > 0 {
			omissions = append(omissions, Omission{Object: id, Reason: "no served route of the input leads to it", Targets: targets})
		}
	}
	return omissions
}

// missing returns the served objects that use a Service or plugin that they cannot get, so that its references are not known.
func (f omissionFinder) missing() (omissions []Omission) {
	isServed := func(id object.ID) bool { return f.graph.Object(id) != nil }
	for _, obj := range f.graph.OfKinds(object.Kinds()...) {
		id, refs := object.IDOf(obj), references.Of(obj)
		lacks := func(used object.ID) {
			reason := fmt.Sprintf("it uses %s, which is not in the input", used)
			if f.objects[used] != nil {
				reason = fmt.Sprintf("it uses %s, which is not watched, or which no ReferenceGrant of the input allows", used)
			}
			omissions = append(omissions, Omission{Object: id, Reason: reason, UsesUnknown: true})
		}
		for _, used := range refs.Uses {
			if used.Kind == object.Service && !isServed(used) {
				lacks(used)
			}
		}
		for _, plugin := range refs.Plugins {
			if candidates := references.PluginCandidates(plugin); !slices.ContainsFunc(candidates, isServed) {
				lacks(candidates[0])
			}
		}
	}
	return omissions
}

// replaced returns the manifests that named something which the later one of the same name does not.
func (f omissionFinder) replaced() (omissions []Omission) {
	for _, obj := range f.input.replaced {
		id := object.IDOf(obj)
		kept := targetsOf(f.objects[id])
		targets := slices.DeleteFunc(targetsOf(obj), func(target object.ID) bool { return slices.Contains(kept, target) })
		if len(targets) > 0 {
			omissions = append(omissions, Omission{Object: id, Reason: "a later manifest of that name replaces this one", Targets: targets})
		}
	}
	return omissions
}

// unread returns the labelled CAs, and the references of served objects that the controller would not follow.
func (f omissionFinder) unread() (omissions []Omission) {
	for id, obj := range f.objects {
		if (id.Kind == object.Secret || id.Kind == object.ConfigMap) && obj.GetLabels()[annotations.CALabel] == "true" {
			const reason = "it is labelled as a CA, and a Role cannot select by label"
			omissions = append(omissions, Omission{Object: id, Reason: reason, Targets: []object.ID{id}})
		}
		if f.graph.Object(id) == nil {
			continue
		}
		for _, target := range targetsOf(obj) {
			omission := Omission{Object: id, Targets: []object.ID{target}}
			switch {
			case !f.input.Options.WatchesNamespace(target.Namespace):
				omission.Reason = "the namespace " + target.Namespace + " is not watched"
			case !slices.Contains(f.graph.References(id), references.Held(target)):
				omission.Reason = "no ReferenceGrant of the input allows the reference"
			default:
				continue
			}
			omissions = append(omissions, omission)
		}
	}
	return omissions
}

// whyNotServed also reports whether the answer could be another, given the rest of the cluster.
func (f omissionFinder) whyNotServed(obj object.Object) (reason string, undecided bool) {
	id, opts := object.IDOf(obj), f.input.Options
	switch gateway, isGateway := obj.(*gatewayv1.Gateway); {
	case object.IsDeleted(obj):
		return "it is being deleted", false
	case id.Namespace != "" && !f.input.Options.WatchesNamespace(id.Namespace):
		return "its namespace is not watched", false
	case slices.Contains(opts.Disabled, id.Kind):
		return "its kind is disabled", false
	case opts.Shard.Hides(obj):
		return fmt.Sprintf("its labels do not match --watch-label-selector=%s", opts.Shard), false
	case isGateway:
		class := object.ID{Kind: object.GatewayClass, Name: string(gateway.Spec.GatewayClassName)}
		if opts.Considers(id) && f.objects[class] == nil {
			return fmt.Sprintf("%s of %s is not in the input", class, id), true
		}
		return "it is for another controller", false
	case id.Kind.Type().Group == gatewayv1.GroupName:
		return f.whyNoParent(obj)
	case !namesClass(obj) && f.objects[object.ID{Kind: object.IngressClass, Name: opts.IngressClass}] == nil:
		return fmt.Sprintf("it names no class, and IngressClass %s, which may be the default, is not in the input", opts.IngressClass), true
	default:
		return fmt.Sprintf("it is not for the class %q", opts.IngressClass), false
	}
}

func (f omissionFinder) whyNoParent(obj object.Object) (reason string, undecided bool) {
	for _, id := range parentsOf(obj) {
		parent := f.objects[id]
		if parent == nil {
			return id.String() + " is not in the input", true
		}
		if reason, undecided := f.whyNotServed(parent); undecided {
			return reason, true
		}
	}
	return "it names no Gateway of ours", false
}

// targetsOf returns the Secrets and ConfigMaps that an object names and that could exist, sorted.
func targetsOf(obj object.Object) (targets []object.ID) {
	for _, ref := range slices.DeleteFunc(references.Of(obj).Refs(), func(ref reftrack.Ref) bool { return !ref.Valid() }) {
		targets = append(targets, object.IDOfRef(ref))
	}
	slices.SortFunc(targets, object.ID.Compare)
	return slices.Compact(targets)
}

func namesClass(obj object.Object) bool {
	ingress, isIngress := obj.(*netv1.Ingress)
	return obj.GetAnnotations()[annotations.IngressClass] != "" || isIngress && ingress.Spec.IngressClassName != nil
}
