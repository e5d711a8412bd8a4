package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

// hashedOn returns a KongUpstreamPolicy. Kong refuses it if the header has a space, and blames the Service that uses it.
func hashedOn(name, header string) string {
	return fmt.Sprintf(`apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: %s}
spec: {algorithm: consistent-hashing, hashOn: {header: %q}}`, name, header)
}

// neighbours are two tenants of one controller. The quiet one has an API key, and the noisy one has upstream policies.
type neighbours struct {
	quiet, noisy *env
	policies     []string
	rotations    int
}

// startNeighbours starts a controller that serves so many routes, of which so many have a policy.
func (e *env) startNeighbours(routes, policies int) *neighbours {
	n := &neighbours{quiet: e}
	noisy := e.ns + "-noisy"
	require.NoError(e.t, e.cluster.CreateNamespace(e.t.Context(), noisy))
	for i := range routes - policies - 1 {
		name := fmt.Sprint("app-", i)
		e.apply(service(name, e.echo, nil), ingress{name: name, service: name}.yaml())
	}
	e.apply(plugin("auth", "key-auth"), apiKey("key", "key-0"), consumer("alice", "key"), ingress{name: "shop", plugins: "auth"}.yaml())
	for i := range policies {
		name := fmt.Sprint("balanced-", i)
		n.policies = append(n.policies, name)
		objects := docs(
			hashedOn(name, "sound"), service(name, e.echo, fields{"konghq.com/upstream-policy": name}), ingress{name: name, service: name}.yaml(),
		)
		require.NoError(e.t, e.cluster.Apply(e.t.Context(), noisy, e.expand(objects)))
	}
	e.start("--watch-namespace="+noisy, "--log-level=info", "--update-status=false")
	n.noisy = e.replica()
	n.noisy.ns = noisy
	e.eventually(e.answers(request{host: "shop", key: "key-0"}, 200), e.answers(request{host: n.policies[policies-1]}, 200))
	return n
}

// rotate changes the quiet tenant's key, and returns how long the new one took to work.
func (n *neighbours) rotate() time.Duration {
	n.rotations++
	e, key, began := n.quiet, fmt.Sprint("key-", n.rotations), time.Now()
	e.apply(apiKey("key", key))
	e.eventually(e.answers(request{host: "shop", key: key}, 200))
	return time.Since(began).Round(time.Millisecond)
}

// spoil edits every policy so that Kong refuses it.
func (n *neighbours) spoil() {
	for _, name := range n.policies {
		n.noisy.apply(hashedOn(name, "not a header"))
	}
}

// keepApplying applies one manifest after another until the returned function is called.
func (e *env) keepApplying(pause time.Duration, manifest func(i int) string) (stop func()) {
	ctx, cancel := context.WithCancel(e.t.Context())
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			if err := e.cluster.Apply(ctx, e.ns, manifest(i)); ctx.Err() == nil {
				assert.NoError(e.t, err)
			}
			select {
			case <-time.After(pause):
			case <-ctx.Done():
			}
		}
	})
	e.t.Cleanup(writer.Wait)
	return func() {
		cancel()
		writer.Wait()
	}
}

func (e *env) refusedPosts() int { return e.kong.Posts() - e.kong.Loads() }

// hasRefused is for waiting on: traffic follows a config before its load is counted, and until then it looks refused.
func (e *env) hasRefused(pushes int) check {
	return equal("the number of refused pushes", pushes, func() (int, error) { return e.refusedPosts(), nil })
}

func TestManyRefusedPoliciesCostOneRefusedLoad(t *testing.T) {
	e := newEnv(t)
	n := e.startNeighbours(21, 20)
	e.restart(n.spoil)
	n.rotate()
	e.eventually(e.isolates(20), n.noisy.warned("KongUpstreamPolicy/balanced-7", applyFailed, "hash_on_header", "not a header"))
	e.now(e.answers(request{host: "balanced-7"}, 200))
	e.eventually(e.hasRefused(1))
}

func TestOthersChangesAreQuickBesideRefusedEdits(t *testing.T) {
	if !*long {
		t.Skip("a timing: run it with -long")
	}
	const target, streamFor = 5 * time.Second, 40 * time.Second
	e := newEnvIn(t, shared) // It runs alone.
	n := e.startNeighbours(1000, 20)
	n.rotate() // It waits out the rest after the first load.
	<-time.After(time.Second)
	t.Logf("on %s, with nothing refused: a rotation took %s", gateway.Engine(), n.rotate())

	e.run("one policy edited once a second", func(e *env) {
		n.quiet, n.noisy.t = e, e.t
		refused, began := e.refusedPosts(), time.Now()
		stop := n.noisy.keepApplying(time.Second, func(i int) string { return hashedOn(n.policies[0], fmt.Sprint("not a header ", i)) })
		defer time.AfterFunc(streamFor, stop).Stop()
		var took []time.Duration
		for time.Since(began) < streamFor {
			<-time.After(time.Second) // The rest after the last rotation's own push is not what is measured.
			took = append(took, n.rotate())
			assert.Less(e.t, took[len(took)-1], target)
		}
		stop()
		e.t.Logf("rotations took %s; %d refused loads", took, e.refusedPosts()-refused)

		began = time.Now()
		n.noisy.apply(hashedOn(n.policies[0], "repaired"))
		e.eventually(e.configHas("repaired", true))
		e.t.Logf("the repair took %s", time.Since(began).Round(time.Millisecond))
	})

	e.run("twenty policies at once", func(e *env) {
		n.quiet, n.noisy.t = e, e.t
		<-time.After(target) // As above.
		refused := e.refusedPosts()
		n.spoil()
		took := n.rotate()
		e.eventually(e.isolates(20))
		e.t.Logf("the rotation took %s; %d refused loads", took, e.refusedPosts()-refused)
		assert.Less(e.t, took, target)
	})

	e.run("twenty plugins that make Kong answer 500", func(e *env) {
		n.quiet, n.noisy.t = e, e.t
		for _, name := range n.policies {
			traced := ingress{name: name, service: name, plugins: name, class: e.ns}
			n.noisy.apply(hashedOn(name, "sound"), plugin(name, "zipkin"), traced.yaml())
		}
		e.eventually(e.isolates(0), e.configHas("zipkin", true))
		n.rotate()
		<-time.After(target) // As above.
		refused := e.refusedPosts()
		for _, name := range n.policies {
			n.noisy.apply(plugin(name, "zipkin", "config: {propagation: [1]}"))
		}
		took := n.rotate()
		e.eventually(e.isolates(20))
		e.t.Logf("the rotation took %s; %d refused loads", took, e.refusedPosts()-refused)
		assert.Less(e.t, took, target)
	})
}
