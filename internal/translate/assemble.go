package translate

import "slices"

// assemble decides which routes are served, and puts them in the config with their services and plugins.
func (t *translator) assemble() {
	onServices := make(map[*service]instances, len(t.serviceOrder))
	for _, s := range t.serviceOrder {
		in, conflict := t.bindOnTraffic(&s.attachments, "the routes to it are")
		if onServices[s] = in; s.closed {
			s.close(conflict)
		}
	}
	t.transforming = t.transformingConsumers()
	onRoutes := make([]instances, len(t.routes))
	anyClosed := false
	for i, r := range t.routes {
		onRoutes[i] = t.bindRoute(r, onServices[r.service])
		anyClosed = anyClosed || r.closed && !r.isStream()
	}

	// A global plugin runs on closed routes too, so while there are any, one that
	// answers by itself is put on each open route instead.
	var perRoute []*plugin
	for _, p := range t.globals {
		if anyClosed && slices.Contains(responders, p.name) {
			perRoute = append(perRoute, p)
		} else {
			t.addInstance(binding{}, p)
		}
	}
	for i, r := range t.routes {
		if r.closed {
			t.closeRoute(r)
			continue
		}
		for _, p := range perRoute {
			if !r.isStream() {
				t.inherit(&onRoutes[i], slot{name: p.name}, onServices[r.service])
			}
		}
		t.openRoute(r, onRoutes[i])
	}
	for _, s := range t.serviceOrder {
		if len(s.entity.Routes) > 0 {
			t.openService(s, onServices[s])
		}
	}
	for _, c := range t.consumers {
		t.addInstances(binding{}, c.own)
	}
}

// bindRoute returns a route's plugin instances, and settles whether it is closed.
func (t *translator) bindRoute(r *route, onService instances) instances {
	in, _ := t.bindOnTraffic(&r.attachments, "its routes are")
	if err := t.bindGenerated(r, &in, onService); err != nil {
		r.closed = true
		t.report(r.owner, "route %s is closed: %w", *r.entity.Name, err)
	}
	t.adviseOfDisplacement(r, in, onService)
	global := t.globalFault
	if r.isStream() {
		global = t.streamFault
		t.checkStreamPlugins(r)
	}
	r.closed, r.unguarded = r.closed || global.closed, r.unguarded || global.unguarded
	if s := r.service; s != nil {
		r.closed, r.unguarded = r.closed || s.closed, r.unguarded || s.unguarded
		if s.closed {
			t.report(r.owner, "%w; the routes to it are closed", s.closedBecause)
		}
	}
	return in
}

func (t *translator) openRoute(r *route, in instances) {
	if r.unguarded {
		t.result.Counts.UnguardedRoutes++
	}
	if r.service == nil { // Its plugins answer.
		t.result.Config.Routes = append(t.result.Config.Routes, r.entity)
	} else {
		r.service.entity.Routes = append(r.service.entity.Routes, r.entity)
	}
	t.addInstances(binding{route: *r.entity.Name}, in)
}

func (t *translator) openService(s *service, in instances) {
	if s.clientCert != nil {
		s.entity.ClientCertificate = s.clientCert.entity.ID
	}
	t.result.Config.Services = append(t.result.Config.Services, s.entity)
	t.result.Config.Upstreams = append(t.result.Config.Upstreams, s.upstream)
	t.addInstances(binding{service: *s.entity.Name}, in)
}
