package status

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/refgate/refgate/internal/fleet"
)

// Install tells one installation of Refgate from the others in a cluster. All of its replicas have the same.
type Install struct {
	// Namespace is where it keeps its Leases. It is empty outside a pod.
	Namespace    string
	IngressClass string
	ElectionID   string
}

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

// name is fit for the name of an object or a condition, as in "refgate-kong-1a2b3c4d".
// The digest tells installs apart. The rest is for people.
func (i Install) name() string {
	readable := notAlphanumeric.ReplaceAllString(strings.ToLower(i.Namespace+"-"+i.IngressClass), "-")
	readable = readable[:min(len(readable), 50)]
	return strings.TrimLeft(readable+"-", "-") + digest(i.Namespace + "/" + i.ElectionID + "/" + i.IngressClass)[:8]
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
