package dbsync

import (
	"cmp"
	"slices"
	"sync"

	"github.com/google/uuid"
	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
)

// descriptions keeps the facts and the digest of each body, by its address.
type descriptions = memo.Table[any, wanted]

// binder finds the entities of a config in a state. Parents go first, since a child is known by their IDs.
type binder struct {
	state *state
	known *descriptions
	goal  *goal
	// ids has the IDs in the database by what the config calls an entity: its own ID, or its name.
	ids map[entity.Ref]string
}

// newGoal returns the goal for a config. An entity that Kong has already keeps its ID, so KIC's are adopted.
func newGoal(config declarative.Config, s *state, known *descriptions, skipCAs bool) *goal {
	b := &binder{state: s, known: known, ids: map[entity.Ref]string{}, goal: &goal{
		byRef: map[entity.Ref]*wanted{}, byName: map[entity.Ref]*wanted{},
		guards: map[entity.Ref][]*wanted{}, targets: map[entity.Ref][]*wanted{}, followed: map[string]bool{},
	}}
	addAll(b, config.Vaults)
	if !skipCAs {
		b.addCAs(config.CACertificates)
	}
	addAll(b, config.Certificates)
	for _, sni := range config.SNIs {
		w := b.add(&gokong.SNI{Name: &sni.Name})
		w.Links.Certificate, w.Source = b.idOf(entity.Certificate, sni.Certificate), sni.Owner
	}
	b.bind(entity.SNI)
	b.addUpstreams(config.Upstreams)
	b.addServices(config.Services)
	b.addConsumers(config.Consumers)
	b.addRoutes(config)
	b.addPlugins(config.Plugins)
	return b.goal
}

// describe returns what is known of a body by itself. That must not be changed.
func (b *binder) describe(body any) *wanted {
	return b.known.Get(body, func() wanted {
		return wanted{Entity: entity.Describe(body), body: body, digest: entity.ContentOf(body)}
	})
}

// add returns the entity for a body. It has yet to get its links, and then to be bound.
func (b *binder) add(body any) *wanted {
	w := new(*b.describe(body))
	b.goal.entities[w.Kind] = append(b.goal.entities[w.Kind], w)
	return w
}

// addAll adds and binds entities of one kind that have no links.
func addAll[T any](b *binder, bodies []*T) {
	for _, body := range bodies {
		b.add(body)
	}
	if len(bodies) > 0 {
		b.bind(entity.Describe(bodies[0]).Kind)
	}
}

// bind gives the entities of a kind their IDs.
func (b *binder) bind(kind entity.Kind) {
	var missing []*wanted
	for _, w := range b.goal.entities[kind] {
		found := b.state.byIdentity[w.Identity()]
		// A credential with an ID of its own asks for that very one.
		if found == nil || kind.IsOptional() && w.ID != "" && b.state.get(w.Ref) == nil {
			missing = append(missing, w)
			continue
		}
		b.assign(w, found.ID)
	}
	for _, w := range missing {
		// If Kong has that ID under another name which nobody wants, the entity there is changed into this one.
		id := w.ID
		if id == "" || b.goal.byRef[w.Ref] != nil {
			id = uuid.NewString()
		}
		b.assign(w, id)
	}
}

func (b *binder) assign(w *wanted, id string) {
	switch w.Kind {
	case entity.CA, entity.Certificate, entity.Consumer:
		b.ids[w.Ref] = id
	case entity.Service, entity.Route:
		b.ids[entity.Ref{Kind: w.Kind, ID: w.Name}] = id
	}
	if w.Kind == entity.Route || w.Kind == entity.Upstream {
		b.goal.byName[entity.Ref{Kind: w.Kind, ID: w.Name}] = w
	}
	w.ID = id
	b.goal.byRef[w.Ref] = w
}

// idOf returns the ID of what the config refers to. That is the reference itself for a CA which is not ours to write.
func (b *binder) idOf(kind entity.Kind, reference string) string {
	return cmp.Or(b.ids[entity.Ref{Kind: kind, ID: reference}], reference)
}

// addCAs adds each certificate once, since a database does not take it under a second ID.
func (b *binder) addCAs(cas []*gokong.CACertificate) {
	first, repeats := map[string]*wanted{}, map[string]*wanted{}
	for _, ca := range cas {
		w := b.describe(ca)
		if first[w.Name] == nil {
			first[w.Name] = b.add(ca)
		} else {
			repeats[w.ID] = first[w.Name]
		}
	}
	b.bind(entity.CA)
	for id, w := range repeats {
		b.ids[entity.Ref{Kind: entity.CA, ID: id}] = w.ID
	}
}

func (b *binder) addUpstreams(upstreams []*declarative.Upstream) {
	for _, u := range upstreams {
		b.add(&u.Upstream).backend = u.Backend
	}
	b.bind(entity.Upstream)
	for i, parent := range b.goal.entities[entity.Upstream] {
		for j := range upstreams[i].Targets {
			target := b.add(&upstreams[i].Targets[j])
			target.Links.Upstream, target.Source = parent.ID, parent.Source
			b.goal.targets[hostRef(parent.Name)] = append(b.goal.targets[hostRef(parent.Name)], target)
		}
	}
	b.followObsolete(upstreams)
	b.bind(entity.Target)
}

// followObsolete keeps up the endpoints of the upstreams that serve only until their routes have been replaced.
func (b *binder) followObsolete(upstreams []*declarative.Upstream) {
	byBackend := sync.OnceValue(func() map[uint64]*declarative.Upstream {
		index := make(map[uint64]*declarative.Upstream, len(upstreams))
		for _, u := range upstreams {
			index[u.Backend] = u
		}
		return index
	})
	for _, old := range b.state.records[entity.Upstream] {
		if b.goal.byRef[old.Ref] != nil || old.backend == 0 || byBackend()[old.backend] == nil {
			continue
		}
		b.goal.followed[old.ID] = true
		targets := byBackend()[old.backend].Targets
		for i := range targets {
			target := b.add(&targets[i])
			target.Links.Upstream, target.Source = old.ID, old.Source
		}
	}
}

func (b *binder) addServices(services []*declarative.Service) {
	for _, s := range services {
		service := b.add(&s.Service)
		links := &service.Links
		if s.ClientCertificate != nil {
			links.Certificate = b.idOf(entity.Certificate, *s.ClientCertificate)
		}
		var cas []string
		for _, ca := range s.CACertificates {
			cas = append(cas, b.idOf(entity.CA, *ca))
		}
		links.CAs = entity.JoinIDs(cas)
		for _, parent := range service.Parents() { // Trouble with a CA or a client certificate is for a Service that needs it to hear of.
			if w := b.goal.byRef[parent]; w != nil {
				w.Source = service.Source
			}
		}
	}
	b.bind(entity.Service)
}

func (b *binder) addConsumers(consumers []*declarative.Consumer) {
	for _, c := range consumers {
		b.add(&c.Consumer)
	}
	b.bind(entity.Consumer)
	for i, parent := range b.goal.entities[entity.Consumer] {
		c := consumers[i]
		for _, body := range slices.Concat(
			bodies(c.ACLs), bodies(c.KeyAuths), bodies(c.BasicAuths), bodies(c.HMACAuths), bodies(c.JWTs), bodies(c.OAuth2s),
		) {
			credential := b.add(body)
			credential.Links.Consumer, credential.Source = parent.ID, parent.Source
		}
	}
	b.bind(entity.ACL)
	for _, kind := range entity.Credentials {
		b.bind(kind)
	}
}

func bodies[T any](list []*T) []any {
	all := make([]any, len(list))
	for i, body := range list {
		all[i] = body
	}
	return all
}

func (b *binder) addRoutes(config declarative.Config) {
	for _, s := range config.Services {
		for _, route := range s.Routes {
			b.add(route).Links.Service = b.idOf(entity.Service, *s.Name)
		}
	}
	for _, route := range config.Routes {
		b.add(route)
	}
	b.bind(entity.Route)
}

func (b *binder) addPlugins(plugins []*declarative.Plugin) {
	for _, p := range plugins {
		w := b.add(&p.Plugin)
		w.Links = entity.Links{
			Route: b.idOf(entity.Route, p.Route), Service: b.idOf(entity.Service, p.Service),
			Consumer: b.idOf(entity.Consumer, p.ConsumerID),
		}
		b.goal.deniesGroups = b.goal.deniesGroups || w.Name == string(model.ACL) && p.Config["deny"] != nil
		if w.Role != entity.Bystander {
			for _, scope := range scopesOf(&w.Entity) {
				b.goal.guards[scope] = append(b.goal.guards[scope], w)
			}
		}
	}
	b.bind(entity.Plugin)
}
