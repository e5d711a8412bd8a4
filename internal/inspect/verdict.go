package inspect

import (
	"context"
	"fmt"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/translate"
)

// Verdict is what the author of an input has to know of its translation.
type Verdict struct {
	Kong     kong.Profile
	Findings []model.Finding
	// Counts are those of the whole config.
	Counts translate.Counts
	// Unrelated counts the findings of a cluster that are left out, because the files neither have nor cause them.
	Unrelated int
	Assumed   []object.ID
	NotServed []Omission
}

// Verdict returns the findings. Of a cluster below the files it has only those that the files cause, unless wholeCluster is set.
func (s *Inspection) Verdict(ctx context.Context, wholeCluster bool) (Verdict, error) {
	all := s.Findings
	if split := splitPairs(ctx, s); len(split) > 0 {
		all = sortedFindings(slices.Concat(all, split))
	}
	v := Verdict{Kong: s.translation.Kong, Findings: all, Counts: s.Counts, Assumed: s.Assumed(), NotServed: s.Foreign()}
	// With neither a cluster below them nor an assumed Gateway, files may lack any Gateway. That is no finding.
	if s.input.live == nil && s.input.madeUp == nil {
		return v, nil
	}
	if s.input.live != nil {
		caused, err := s.causedByFiles(ctx)
		if err != nil {
			return Verdict{}, err
		}
		if !wholeCluster {
			v.Findings = slices.DeleteFunc(slices.Clone(all), s.unrelatedToFiles())
			v.NotServed = slices.DeleteFunc(v.NotServed, func(o Omission) bool { return !s.input.InFiles(o.Object) })
		}
		v.Findings = slices.Concat(v.Findings, caused)
		v.Unrelated = len(added(v.Findings, all))
	}
	v.Findings = sortedFindings(slices.Concat(v.Findings, s.unservedInFiles(v.NotServed), s.missingPluginsInFiles()))
	return v, nil
}

// causedByFiles returns what applying the files would do to the other objects of the cluster.
func (s *Inspection) causedByFiles(ctx context.Context) ([]model.Finding, error) {
	live := *s.input.live
	live.AssumeSecrets = s.input.AssumeSecrets
	before, err := live.Inspect(ctx, s.translation)
	if err != nil {
		return nil, err
	}
	harm := harmBetween(before, s, ignoreRenewals)
	return slices.DeleteFunc(harm, func(f model.Finding) bool { return s.input.InFiles(f.Object) }), nil
}

// unrelatedToFiles returns a test for the findings that say nothing about the objects of the files.
func (s *Inspection) unrelatedToFiles() func(model.Finding) bool {
	// A broken global plugin closes every route, and only the plugin gets the finding.
	anyClosed := false
	for id, has := range s.servedByOwner() {
		anyClosed = anyClosed || s.input.InFiles(id) && has.closedRoutes > 0
	}
	return func(f model.Finding) bool {
		obj := s.translation.Graph.Object(f.Object)
		isGlobal := f.Object.Kind == object.KongClusterPlugin && obj != nil && annotations.IsGlobal(obj)
		closesThem := anyClosed && isGlobal && f.Severity != model.Advice
		return !s.input.InFiles(f.Object) && !closesThem
	}
}

// unservedInFiles gives a finding to each route that lacks its Gateway or listener, so that a misspelt name does not pass.
func (s *Inspection) unservedInFiles(notServed []Omission) (findings []model.Finding) {
	for _, o := range notServed {
		if o.Undecided && o.Object.Kind.Type().Group == gatewayv1.GroupName {
			findings = append(findings, s.finding(o.Object, model.Broken, o.Reason+"; the object is neither served nor checked"))
		}
	}
	findings = append(findings, s.listenerFindings()...)
	return slices.DeleteFunc(findings, func(f model.Finding) bool { return !s.input.InFiles(f.Object) })
}

// missingPluginsInFiles checks the routes that have nothing in the config. Translation looks up no plugin for them,
// so a missing one would show only after their other faults have been repaired.
func (s *Inspection) missingPluginsInFiles() (findings []model.Finding) {
	g, inConfig := s.translation.Graph, s.servedByOwner()
	for _, route := range g.OfKinds(gatewayapi.RouteKinds...) {
		id := object.IDOf(route)
		if _, hasRoutes := inConfig[id]; hasRoutes || !s.input.InFiles(id) {
			continue
		}
		for _, plugin := range annotations.Plugins(route) {
			candidates := references.PluginCandidates(plugin)
			if !slices.ContainsFunc(candidates, func(id object.ID) bool { return g.Object(id) != nil }) {
				message := fmt.Sprintf("%s does not exist, nor does a KongClusterPlugin of that name with our ingress class", candidates[0])
				findings = append(findings, s.finding(id, model.Broken, message))
			}
		}
	}
	return findings
}
