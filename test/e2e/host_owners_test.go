package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// A contest is between two namespaces for host("app"). The Ingress of the rival is the older, and starts on another host.
type contest struct {
	holder, rival *env
	// before and after are the rival's Ingress, and app is the holder's.
	before, after, app string
	pair               *sandbox.KeyPair
}

func newContest(t *testing.T) contest { return contestIn(newEnv(t)) }

func contestIn(rival *env) contest {
	holder, watchFlag := rival.neighbour() // The rival's namespace comes first by name too, which breaks a tie in age.
	rival.flags = []string{watchFlag, "--host-ownership=namespace"}
	c := contest{
		holder: holder, rival: rival, pair: rival.ca.Issue(host("app")),
		before: ingress{name: "old", path: "/admin", tlsSecret: "cert"}.yaml(),
		after:  ingress{name: "old", host: "app", path: "/admin", tlsSecret: "cert"}.yaml(),
		app:    ingress{name: "app", class: rival.ns, service: "holder", tlsSecret: "cert"}.yaml(),
	}
	rival.apply(tlsSecret("cert", rival.ca.Issue(host("old"), host("app"))), c.before)
	holder.apply(tlsSecret("cert", c.pair), service("holder", rival.newEcho(sandbox.EchoOptions{Name: "holder"}), nil), c.app)
	return c
}

// isHeld checks that the holder has the host in the gateway of a replica.
func (c contest) isHeld(replica *env) check {
	return all(replica.arrives(request{host: "app", path: "/admin"}, backendName, "holder"), replica.presents("app", c.pair))
}

func (e *env) hostsLeases() (found []coordinationv1.Lease) {
	var leases coordinationv1.LeaseList
	require.NoError(e.t, e.cluster.Client.List(e.t.Context(), &leases, client.InNamespace("refgate")))
	for _, lease := range leases.Items {
		if strings.HasPrefix(lease.Name, "refgate-hosts-") && strings.Contains(lease.Name, e.ns) {
			found = append(found, lease)
		}
	}
	return found
}

func (e *env) hostsAreRecorded() check {
	return atLeast("the number of Leases for hosts", 1, func() int { return len(e.hostsLeases()) })
}

func TestEditedOlderObjectWinsNoHostUntilItsHolderLeaves(t *testing.T) {
	c := newContest(t)
	e := c.rival
	e.start()
	e.apply(c.after)
	e.eventually(e.warned("Ingress/old", host("app"), "belongs to another namespace"), e.answers(request{host: "old", path: "/admin"}, 404))
	e.now(c.isHeld(e), c.holder.notWarned("Ingress/app"))
	warnings, err := e.warnings("Ingress/old")
	require.NoError(t, err)
	require.NotContains(t, strings.Join(warnings, " "), c.holder.ns)

	e.run("a lost Lease is written again", func(e *env) {
		e.eventually(e.hostsAreRecorded())
		require.NoError(e.t, e.cluster.Client.Delete(e.t.Context(), &e.hostsLeases()[0]))
		e.eventually(e.hostsAreRecorded())
		e.now(c.isHeld(e))
	})
	e.run("the holder replaces its Ingress", func(e *env) {
		c.holder.delete(c.app)
		c.holder.apply(c.app)
		e.flush()
		e.eventually(c.isHeld(e))
	})
	e.run("the holder leaves", func(e *env) {
		c.holder.delete(c.app)
		e.eventually(e.arrives(request{host: "app", path: "/admin"}, backendName, "echo"))
	})
}

func TestHostKeepsItsOwnerAcrossRestartsAndReplicas(t *testing.T) {
	c := newContest(t)
	e := c.rival
	e.useProxy()
	e.start()
	e.eventually(e.hostsAreRecorded())
	e.controller.Kill()
	e.apply(c.after)

	retried := e.refuse(http.StatusInternalServerError, func(r *http.Request) bool { return strings.Contains(r.URL.Path, "refgate-hosts-") })
	posts := e.kong.Posts()
	require.NoError(t, e.controller.Restart())
	e.eventually(retried, e.logged("Cannot keep the record of the owners of hosts"))
	require.Error(t, e.controller.Ready(t.Context()))
	require.Equal(t, posts, e.kong.Posts(), "nothing is pushed without the record")

	e.heal()
	e.eventually(e.answers(request{host: "old", path: "/admin"}, 404))
	e.now(c.isHeld(e))

	// This one has an empty Kong, and has never seen the objects in any other state.
	sidecar := e.replica()
	sidecar.kong = e.newKong(gateway.Options{})
	sidecar.start()
	sidecar.eventually(c.isHeld(sidecar))
	require.Equal(t, e.kong.Hash(), sidecar.kong.Hash())
}

func TestHostKeepsItsOwnerUnderANewLeader(t *testing.T) {
	c := newContest(t)
	leader := c.rival
	leader.flags = append(leader.flags, "--force-leader-election=enabled", "--election-id="+leader.ns)
	leader.start()
	leader.apply(c.after)
	leader.eventually(leader.warned("Ingress/old", "belongs to another namespace"))

	standby := leader.replica()
	standby.start()
	require.NoError(t, leader.controller.Stop())
	standby.flush()
	standby.now(c.isHeld(standby))
}

func TestHostsHaveNoOwnersByDefault(t *testing.T) {
	c := newContest(t)
	e := c.rival
	e.flags = e.flags[:1]
	e.apply(c.after)
	e.start()
	e.eventually(e.arrives(request{host: "app", path: "/admin"}, backendName, "echo"))
	require.Empty(t, e.hostsLeases())
}

func TestRouteOnAnotherNamespacesHostSaysSoInItsStatus(t *testing.T) {
	c := newContest(t)
	e := c.rival
	useGatewayClass(e)
	e.start()
	route := httpRoute{name: "app", rule: "matches: [{path: {value: /admin}}]"}.yaml()
	e.apply(gatewayWith("edge", httpListener), route)
	e.eventually(e.says(route, "Accepted=False/HostnameNotOwned"), e.warned("HTTPRoute/app", "belongs to another namespace"))
	e.now(c.isHeld(e))
}
