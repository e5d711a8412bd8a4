package model

import (
	"errors"

	"github.com/refgate/refgate/internal/object"
)

// ErrOverBudget marks what is not served as written because the whole config would be too large.
var ErrOverBudget = errors.New("over budget")

// Size is what a part of a config takes: bytes of what Kong is sent, and of the controller's memory.
type Size struct{ Bytes, Memory int64 }

// Plus returns the sum of two sizes.
func (s Size) Plus(other Size) Size { return Size{s.Bytes + other.Bytes, s.Memory + other.Memory} }

// Memory returns the size of something that Kong never sees.
func Memory(bytes int) Size { return Size{Memory: int64(bytes)} }

// Sent returns the size of some text of the config. That may be in memory twice: in the config
// that Kong has, and in the next. A step between them shares its text with those.
func Sent(bytes int) Size { return Size{Bytes: int64(bytes), Memory: 2 * int64(bytes)} }

// The memory that one of each thing takes at the peak of a translation, without its text.
const (
	// RouteMemory is for a route in the model, as an entity of this config and the last, and in the tables that find it.
	RouteMemory = 1700
	// EntryMemory is for one path of a route on one of its hosts, while the routes are put in order.
	EntryMemory = 220
	// NameMemory is for one host or tag in a list.
	NameMemory = 32
	// RefMemory is for a [PluginRef].
	RefMemory = 150
	// TargetMemory is for a target in the model.
	TargetMemory = 60
	// TargetEntityMemory is for the entities of a target.
	TargetEntityMemory = 180
	// InstanceMemory is for the entities of a plugin that is bound.
	InstanceMemory = 650

	slotMemory    = 150
	findingMemory = 400
)

// Meter adds up the size of a config while it is translated. Each stage counts what it is about to multiply, and
// builds that only while there is memory for it. It goes on counting all the same, so that the largest can be told.
//
// A nil Meter counts nothing, and has room for everything.
type Meter struct {
	// MaxMemory is the most that a translation may take.
	MaxMemory int64
	Total     Size
	// Accounts, unless nil, says what each object has a part in. That takes time, and is needed only for a config that is too large.
	Accounts map[object.ID]*Account
}

// Account is one object's part in the size of a config.
type Account struct {
	Owner Owner
	// Own is what counts against the object's namespace, and Outline the same for the outline of an oversized route.
	Own, Outline Size
	// Copies is what others are charged for repeating the object, as routes do with a plugin. Payers are their namespaces.
	Copies Size
	Payers map[string]bool
	// Weight is what the object itself adds to each copy, and Targets the most that a Service has in one.
	Weight, Targets int
	// Groups were charged for before they were built. They can give way even if they never got into the config.
	Groups []EntityGroup
}

// IsFull reports whether the memory has run out. What has been built is then incomplete, and must not be used.
func (m *Meter) IsFull() bool { return m != nil && m.Total.Memory > m.MaxMemory }

// Charge counts something against its owner, and reports whether it may be built.
func (m *Meter) Charge(owner Owner, size Size) bool {
	if m == nil {
		return true
	}
	m.Total = m.Total.Plus(size)
	if account := m.Account(owner); account != nil {
		account.Own = account.Own.Plus(size)
	}
	return !m.IsFull()
}

// ChargeGroup is Charge for what setting a group aside would save.
func (m *Meter) ChargeGroup(owner Owner, group EntityGroup, size Size) {
	m.Charge(owner, size)
	if account := m.Account(owner); account != nil {
		account.Groups = append(account.Groups, group)
	}
}

// ChargeOutline is Charge for the outline of an oversized route.
func (m *Meter) ChargeOutline(owner Owner, size Size) bool {
	if m == nil {
		return true
	}
	m.Total = m.Total.Plus(size)
	if account := m.Account(owner); account != nil {
		account.Outline = account.Outline.Plus(size)
	}
	return !m.IsFull()
}

// NoteCopies records that a charge to a namespace was for copies of another object, which has that weight.
func (m *Meter) NoteCopies(of Owner, payer string, size Size, weight int) {
	account := m.Account(of)
	if account == nil {
		return
	}
	if account.Payers == nil {
		account.Payers = map[string]bool{}
	}
	account.Copies, account.Payers[payer], account.Weight = account.Copies.Plus(size), true, max(account.Weight, weight)
}

// Account returns an object's account, or nil if the meter keeps none.
func (m *Meter) Account(owner Owner) *Account {
	if m == nil || m.Accounts == nil {
		return nil
	}
	account := m.Accounts[owner.ID]
	if account == nil {
		account = &Account{Owner: owner}
		m.Accounts[owner.ID] = account
	}
	return account
}

// ChargeBindings counts what [Rules.Serve] is about to multiply: each plugin of a route or backend by the consumers that name it.
func (r *Rules) ChargeBindings(routes []*Route, backends []*Backend, consumers Consumers) {
	for _, route := range routes {
		r.chargeRefs(route.Plugins, consumers)
	}
	for _, backend := range backends {
		if backend.needsBinding() {
			r.chargeRefs(backend.Plugins, consumers)
		}
	}
}

func (r *Rules) chargeRefs(refs []PluginRef, consumers Consumers) {
	for i := range refs {
		ref := &refs[i]
		if ref.Plugin.Err != nil {
			r.Meter.Charge(ref.By, Memory(max(findingMemory, len(ref.Plugin.Err.Error()))))
			continue
		}
		paired := consumers.pairs[ref.Name]
		r.Meter.Charge(ref.By, Memory(max(len(paired), 1)*slotMemory))
		if r.Meter.Account(ref.By) != nil {
			for _, c := range paired {
				r.Meter.NoteCopies(c.Owner, ref.By.ID.Namespace, Memory(slotMemory), len(c.Plugins))
			}
		}
	}
}

// chargeMerges counts the configs that were merged for one route or backend, and reports whether they may be kept.
func (r *Rules) chargeMerges(owner Owner, bound slots) bool {
	for _, at := range bound.order {
		if p := bound.filled[at]; p.Merged {
			r.Meter.Charge(owner, Memory(p.ConfigBytes/2))
		}
	}
	return !r.Meter.IsFull()
}
