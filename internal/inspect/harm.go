package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// certificateChanges says whether it is harm if a host gets another certificate. It always is if it gets Kong's default one.
type certificateChanges bool

const (
	reportAnyOtherCertificate certificateChanges = true
	ignoreRenewals            certificateChanges = false
)

// harmBetween returns the findings that a change adds. Translation blames a Gateway or a global plugin, and says nothing to the
// routes that depend on it. So the two models are compared as well, and each route that is worse off gets a finding.
func harmBetween(before, after *Inspection, changes certificateChanges) []model.Finding {
	findings := slices.Concat(added(before.Findings, after.Findings), added(before.listenerFindings(), after.listenerFindings()))
	reported := map[object.ID]bool{}
	for _, f := range findings {
		reported[f.Object] = reported[f.Object] || f.Severity != model.Advice
	}
	for _, f := range slices.Concat(routeLosses(before, after), certificateLosses(before, after, changes)) {
		if !reported[f.Object] {
			findings = append(findings, f)
		}
	}
	return findings
}

// added returns the findings that are only in the second list.
func added(before, after []model.Finding) []model.Finding {
	known := make(map[model.Finding]bool, len(before))
	for _, finding := range before {
		known[finding] = true
	}
	return slices.DeleteFunc(slices.Clone(after), func(finding model.Finding) bool { return known[finding] })
}

func routeLosses(before, after *Inspection) (findings []model.Finding) {
	remaining := after.servedByOwner()
	for id, had := range before.servedByOwner() {
		lose := func(message string) { findings = append(findings, after.finding(id, model.Broken, message)) }
		switch has := remaining[id]; {
		case after.translation.Graph.Object(id) == nil:
			lose("it is no longer served, for want of its class or its Gateway")
		case has.closedRoutes > had.closedRoutes:
			lose("its routes are closed")
		case has.openRoutes > 0:
			for plugin := range had.plugins {
				if !has.plugins[plugin] {
					lose("its routes are served without " + plugin.String())
				}
			}
			if has.cas < had.cas {
				lose("a backend of it trusts fewer CAs")
			}
		}
	}
	return findings
}

// certificateLosses finds the hosts that were served with a certificate which another object has named.
func certificateLosses(before, after *Inspection, changes certificateChanges) (findings []model.Finding) {
	had, has := before.certificates(), after.certificates()
	for id, hosts := range after.hostsOverTLS() {
		for _, host := range hosts {
			old, now := had.chosenFor(host), has.chosenFor(host)
			if old == "" || old == now || now != "" && changes == ignoreRenewals {
				continue
			}
			which := "another"
			if now == "" {
				which = "the default"
			}
			message := fmt.Sprintf("TLS host %s is served with %s certificate", cmp.Or(host, "*"), which)
			findings = append(findings, after.finding(id, model.Advice, message))
		}
	}
	return findings
}
