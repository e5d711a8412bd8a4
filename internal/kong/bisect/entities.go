package bisect

import (
	"context"
	"encoding/json"
	"hash/maphash"
	"maps"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
)

// maxTraced limits the entities that one search traces to their groups, since each may take a few translations.
const maxTraced = 32

// invalidEntities has some entities that Kong's validate endpoints refuse, each with the verdict.
type invalidEntities map[declarative.EntityKey]verdict

type verdict struct {
	admin.Complaint
	mayHoldSecret bool
}

func (v verdict) cause(group model.EntityGroup) string {
	return admin.Cause([]admin.Complaint{v.Complaint}, group.Secret || v.mayHoldSecret)
}

// inspection finds culprits by asking Kong about single entities, which takes it a millisecond or so where a
// probe takes as long as a load. It cannot find what is wrong only between entities, such as a duplicate.
type inspection struct {
	*bisection
	// complaints has Kong's answers by the entity's digest, and nil for a valid one.
	complaints map[uint64]*admin.Complaint
	culprits   map[model.EntityGroup]string
}

// maxScreened keeps a screening well below the cost of a load.
const maxScreened = 500

// Screen returns the culprits that inspection finds among the changed entities of a config which Kong has not been sent.
func Screen(ctx context.Context, suspect Refused) map[model.EntityGroup]string {
	b, culprits := newBisection(suspect), map[model.EntityGroup]string{}
	isUnseen, screened := b.unseen(), 0
	b.inspect(ctx, func(entity declarative.Entity) bool {
		if screened == maxScreened || !isUnseen(entity) {
			return false
		}
		screened++
		return true
	}, culprits)
	return culprits
}

// inspect adds the groups behind the invalid suspects to the culprits. If Kong gives no verdict, the rest is left to probes.
func (b *bisection) inspect(ctx context.Context, isSuspect func(declarative.Entity) bool, culprits map[model.EntityGroup]string) {
	in := &inspection{bisection: b, complaints: map[uint64]*admin.Complaint{}, culprits: culprits}
	untraced := invalidEntities{}
	for entity := range b.Config.Entities() {
		if len(untraced) == maxTraced {
			break
		}
		if !isSuspect(entity) {
			continue
		}
		v, invalid, err := in.judge(ctx, entity)
		if err != nil {
			break
		}
		if !invalid {
			continue
		}
		if group, named := b.groupNamedBy(v.Complaint); named {
			culprits[group] = v.cause(group)
		} else {
			untraced[entity.EntityKey] = v
		}
	}
	in.trace(ctx, untraced, 0, len(b.groups))
}

func (in *inspection) judge(ctx context.Context, entity declarative.Entity) (v verdict, invalid bool, err error) {
	digest := digestOf(entity)
	complaint, known := in.complaints[digest]
	if !known {
		complaint, err = in.Validate(ctx, entity)
		if err != nil {
			return verdict{}, false, err
		}
		in.complaints[digest] = complaint
	}
	if complaint == nil {
		return verdict{}, false, nil
	}
	return verdict{*complaint, entity.MayHoldSecret}, true, nil
}

// trace bisects for all the entities at once. Each is valid or absent in a config of
// the first valid groups, and invalid in one of the first invalid. It reports whether Kong kept answering.
func (in *inspection) trace(ctx context.Context, entities invalidEntities, valid, invalid int) bool {
	if len(entities) == 0 || valid == invalid {
		return true
	}
	if invalid-valid == 1 {
		in.convict(in.groups[valid], entities)
		return true
	}
	middle := (valid + invalid) / 2
	config := in.subset(in.groups[:middle])
	early, late := invalidEntities{}, maps.Clone(entities)
	for entity := range config.Entities() {
		if _, traced := entities[entity.EntityKey]; !traced {
			continue
		}
		v, isInvalid, err := in.judge(ctx, entity)
		if err != nil {
			return false
		}
		if isInvalid {
			early[entity.EntityKey] = v
			delete(late, entity.EntityKey)
		}
	}
	return in.trace(ctx, early, valid, middle) && in.trace(ctx, late, middle, invalid)
}

// convict gives a group the same cause whichever of its entities comes first, so that its Event stays the same.
func (in *inspection) convict(group model.EntityGroup, entities invalidEntities) {
	var complaints []admin.Complaint
	secret := group.Secret
	for _, v := range entities {
		complaints, secret = append(complaints, v.Complaint), secret || v.mayHoldSecret
	}
	in.culprits[group] = admin.Cause(complaints, secret)
}

// complainedOf returns a test for the entities that Kong has complained of, and whose group its complaint does not name.
func (b *bisection) complainedOf() func(declarative.Entity) bool {
	keys := map[declarative.EntityKey]bool{}
	for _, c := range b.Refusal.Complaints {
		if _, named := b.groupNamedBy(c); !named {
			keys[c.Key()] = true
		}
	}
	return func(entity declarative.Entity) bool { return keys[entity.EntityKey] }
}

// unseen returns a test for the entities that Kong does not have as they are now.
func (b *bisection) unseen() func(declarative.Entity) bool {
	served := map[uint64]bool{}
	for entity := range b.Served.Entities() {
		served[digestOf(entity)] = true
	}
	return func(entity declarative.Entity) bool { return !served[digestOf(entity)] }
}

var digestSeed = maphash.MakeSeed()

func digestOf(entity declarative.Entity) uint64 {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	maphash.WriteComparable(&hash, entity.EntityKey)
	_ = json.NewEncoder(&hash).Encode(entity.Body) // It is part of a config that has been encoded.
	return hash.Sum64()
}
