package inspect

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

// LabelledCAs returns the Secrets and ConfigMaps that Kong gets without any referrer.
func (s *Inspection) LabelledCAs() (ids []object.ID) {
	for _, obj := range s.translation.Graph.OfKinds(object.Secret, object.ConfigMap) {
		ids = append(ids, object.IDOf(obj))
	}
	return ids
}

// IfDeleted returns the findings that deleting a Secret or ConfigMap would add, and one for each route that would suffer without any.
func (s *Inspection) IfDeleted(ctx context.Context, deleted object.ID) []model.Finding {
	findings := s.harmOfDeleting(ctx, deleted)

	// A Secret that is forbidden to this user, or is not in the files, is probably there for the controller.
	// What seems broken for want of it would then still have something to lose.
	filesOnly := s.input.inFiles != nil && s.input.live == nil
	standIns := s.input.standInsFor(s.translation.Graph, s.lookup, func(object.ID) bool { return filesOnly })
	if ref := references.Held(deleted); s.lookup(ref).State == reftrack.Absent {
		delete(standIns, ref)
	}
	if len(standIns) > 0 {
		whole := s.input.translate(ctx, s.translation, withStandIns(s.lookup, standIns))
		findings = append(findings, whole.harmOfDeleting(ctx, deleted)...)
	}
	return sortedFindings(findings)
}

func (s *Inspection) harmOfDeleting(ctx context.Context, deleted object.ID) []model.Finding {
	without := *s.input
	without.Objects = slices.DeleteFunc(slices.Clone(without.Objects), func(obj object.Object) bool { return object.IDOf(obj) == deleted })
	after := without.translate(ctx, s.translation, func(ref reftrack.Ref) reftrack.Result {
		if object.IDOfRef(ref) == deleted {
			return reftrack.Result{Ref: ref, State: reftrack.Absent}
		}
		return s.lookup(ref)
	})
	return append(harmBetween(s, after, reportAnyOtherCertificate), s.usersOfLabelledCA(deleted)...)
}

// usersOfLabelledCA returns a finding for a labelled CA, and one for each plugin that has its ID. The ID is a Secret's value.
func (s *Inspection) usersOfLabelledCA(deleted object.ID) (findings []model.Finding) {
	if s.translation.Graph.Object(deleted) == nil {
		return nil
	}
	for _, ca := range s.Model.CAs {
		if ca.Owner.ID != deleted {
			continue
		}
		findings = append(findings, s.finding(deleted, model.Broken, "it is labelled as a CA; Kong loses that CA"))
		for _, instance := range s.Model.Plugins {
			config, _ := json.Marshal(instance.Plugin.Config) // It was decoded from JSON.
			if strings.Contains(strings.ToLower(string(config)), ca.ID) {
				message := fmt.Sprintf("its config has the ID of the CA in %s; Kong loses that CA", deleted)
				findings = append(findings, s.finding(instance.Plugin.Owner.ID, model.Broken, message))
			}
		}
	}
	return findings
}

func (s *Inspection) finding(id object.ID, severity model.Severity, message string) model.Finding {
	finding := model.Finding{Object: id, Severity: severity, Message: message}
	if obj := s.translation.Graph.Object(id); obj != nil {
		finding.UID = obj.GetUID()
	}
	return finding
}

// sortedFindings returns the distinct findings, in the order that translation gives them.
func sortedFindings(findings []model.Finding) []model.Finding {
	slices.SortFunc(findings, func(a, b model.Finding) int {
		return cmp.Or(a.Object.Compare(b.Object), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(findings)
}
