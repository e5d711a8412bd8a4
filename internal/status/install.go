package status

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/shard"
)

// Install tells one installation of Refgate from the others in a cluster. All of its replicas have the same.
type Install struct {
	// Namespace is where it keeps its Leases. It is empty outside a pod.
	Namespace    string
	IngressClass string
	// ElectionID differs from shard to shard.
	ElectionID string
	Shard      shard.Selector
}

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

// name is fit for the name of an object or a condition, as in "refgate-kong-1a2b3c4d".
// The digest tells installs apart. The rest is for people.
func (i Install) name() string {
	readable := i.Namespace + "-" + i.IngressClass
	if i.Shard.IsSet() {
		readable += "-" + i.Shard.String()
	}
	readable = notAlphanumeric.ReplaceAllString(strings.ToLower(readable), "-")
	readable = readable[:min(len(readable), 50)]
	return strings.TrimLeft(readable+"-", "-") + digest(i.Namespace + "/" + i.ElectionID + "/" + i.IngressClass)[:8]
}

// scope says in words what the install serves.
func (i Install) scope() string {
	if !i.Shard.IsSet() {
		return "ingress class " + i.IngressClass
	}
	return "ingress class " + i.IngressClass + " in the shard " + i.Shard.String()
}

// HostsLease names the Lease that records the owners of a fleet's hosts.
func (i Install) HostsLease(fleetName string) string {
	name := "refgate-hosts-" + i.name()
	if fleetName != fleet.DefaultFleet {
		name += "-" + digest(fleetName)[:8]
	}
	return name
}

// digest returns 16 hexadecimal digits that stand for a text.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
