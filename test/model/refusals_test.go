package model

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/translate"
)

// noisy is a namespace whose objects are edited over and over, and refused in every version. So its edits change no config.
const noisy = "noisy"

// noisySite has a backend with an upstream policy, and a route that must stay closed for want of its guard.
const noisySite = `
apiVersion: v1
kind: Service
metadata: {name: app, annotations: {konghq.com/upstream-policy: bad}}
spec: {clusterIP: None, ports: [{name: http, port: 80}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: open}
spec:
  ingressClassName: kong
  rules: [{host: open.noisy.test, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: guarded, annotations: {konghq.com/plugins: key-auth, konghq.com/tags: ` + needs + `key-auth}}
spec:
  ingressClassName: kong
  rules: [{host: guarded.noisy.test, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}]}}]
`

// streamRefusals makes some changes, and requires them to arrive while another namespace keeps making edits that are refused.
func (r *run) streamRefusals(d dice) {
	r.history = []string{"FAULT: a stream of refused edits"}
	r.faults++
	ctx := r.t.Context()
	policy := &slot{apiVersion: "configuration.konghq.com/v1beta1", kind: "KongUpstreamPolicy", namespace: noisy, name: "bad"}
	guard := &slot{apiVersion: kongV1, kind: "KongPlugin", namespace: noisy, name: "key-auth"}
	edit := func(i int) bool {
		header := fmt.Sprint("no ", spoiled, i)
		return assert.NoError(r.t, policy.put(ctx, r.cluster.Client,
			policy.header()+fmt.Sprintf("spec: {algorithm: consistent-hashing, hashOn: {header: %q}}", header))) &&
			assert.NoError(r.t, guard.put(ctx, r.cluster.Client,
				guard.header()+fmt.Sprintf("plugin: key-auth\nconfig: {key_names: [%q]}", header)))
	}
	require.NoError(r.t, r.cluster.CreateNamespace(ctx, noisy))
	require.True(r.t, edit(0))
	require.NoError(r.t, r.cluster.Apply(ctx, noisy, noisySite))

	pause := oneOf(d, 5*time.Millisecond, 50*time.Millisecond, 500*time.Millisecond)
	streaming, stop := context.WithCancel(ctx)
	var stream sync.WaitGroup
	stream.Go(func() {
		for i := 1; streaming.Err() == nil && edit(i); i++ {
			select {
			case <-time.After(pause):
			case <-streaming.Done():
			}
		}
	})
	func() {
		defer stream.Wait()
		defer stop()
		r.changeAnywhere(d)
		r.settle(d)
	}()

	require.NoError(r.t, r.cluster.Delete(ctx, noisy, noisySite))
	r.remove(policy)
	r.remove(guard)
	r.writers.wait()
}

// changeAnywhere makes a few changes between two rounds.
func (r *run) changeAnywhere(d dice) {
	r.pins.keepOnly(steady)
	for range 1 + d.IntN(30) {
		r.change(oneOf(d, r.world.slots...), d)
		r.changes++
	}
	r.writers.wait()
}

// refuseSpoiledPolicies sets aside the upstream policies that a gateway would refuse.
func refuseSpoiledPolicies(in translate.Input) {
	for _, group := range translate.Translate(in).Groups {
		if group.Kind == model.UpstreamPolicyEntities && strings.Contains(inline(in.Graph.Object(group.Source)), spoiled) {
			in.Refused[group] = "it is spoiled"
		}
	}
}
