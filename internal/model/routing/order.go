package routing

import (
	"cmp"

	"github.com/refgate/refgate/internal/model"
)

// Reason says which rule puts one route before another.
type Reason string

// The rules, in the order in which they are applied.
const (
	ByHost           Reason = "its host is more specific"
	ByDefaultBackend Reason = "a default backend comes last"
	ByExactPath      Reason = "its path is Exact"
	ByPathLength     Reason = "its path is longer"
	ByMethod         Reason = "it matches on the method"
	ByHeaders        Reason = "it matches on more headers"
	ByQuery          Reason = "it matches on more query parameters"
	ByAge            Reason = "it is older"
	ByName           Reason = "it is as old, and first by namespace and name"
	ByPosition       Reason = "it comes earlier in the same object"
)

// compare is the order, for two entries that overlap. It is negative if a goes first.
func compare(a, b *entry) int {
	order, _ := compareWithReason(a, b)
	return order
}

func compareWithReason(a, b *entry) (int, Reason) {
	if a.host != b.host {
		return model.CompareHosts(b.host.name, a.host.name), ByHost
	}
	if a.isDefaultBackend != b.isDefaultBackend {
		return firstIf(b.isDefaultBackend), ByDefaultBackend
	}
	if isExact := a.kind == model.ExactPath; isExact != (b.kind == model.ExactPath) {
		return firstIf(isExact), ByExactPath
	}
	if order := cmp.Or(len(b.stem)-len(a.stem), b.grpcMethodLength()-a.grpcMethodLength()); order != 0 {
		return order, ByPathLength
	}
	if hasMethod := len(a.conditions.Methods) > 0; hasMethod != (len(b.conditions.Methods) > 0) {
		return firstIf(hasMethod), ByMethod
	}
	if order := len(b.conditions.Headers) - len(a.conditions.Headers); order != 0 {
		return order, ByHeaders
	}
	if order := len(b.conditions.Query) - len(a.conditions.Query); order != 0 {
		return order, ByQuery
	}
	return compareSeniority(a, b)
}

func compareSeniority(a, b *entry) (int, Reason) {
	own, theirs := &a.route.Owner, &b.route.Owner
	if order := own.Created.Compare(theirs.Created); order != 0 {
		return order, ByAge
	}
	if order := cmp.Or(model.OldestFirst(*own, *theirs), cmp.Compare(own.ID.Kind, theirs.ID.Kind)); order != 0 {
		return order, ByName
	}
	return cmp.Or(
		cmp.Compare(a.path.Position.Rule, b.path.Position.Rule), cmp.Compare(a.path.Position.Item, b.path.Position.Item),
		cmp.Compare(a.route.index, b.route.index), cmp.Compare(a.hostIndex, b.hostIndex),
	), ByPosition
}

func firstIf(condition bool) int {
	if condition {
		return -1
	}
	return 1
}

// grpcMethodLength puts the match for a method of any service just before the prefix "/".
func (e *entry) grpcMethodLength() int {
	if e.kind != model.GRPCMethodPath {
		return 0
	}
	return len(e.path.Value)
}
