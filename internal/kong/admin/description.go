package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	utilversion "k8s.io/apimachinery/pkg/util/version"

	"github.com/refgate/refgate/internal/kong"
)

// Description is what a Kong says of itself.
type Description struct {
	Version       string `json:"version"`
	Edition       string `json:"edition"`
	Configuration struct {
		Database        string            `json:"database"`
		RouterFlavor    kong.Flavor       `json:"router_flavor"`
		ProxyListeners  luaList[listener] `json:"proxy_listeners"`
		StreamListeners luaList[listener] `json:"stream_listeners"`
		Role            string            `json:"role"`
		sizeSettings
		propagationSettings
	} `json:"configuration"`
	Plugins struct {
		Available map[string]json.RawMessage `json:"available_on_server"`
	} `json:"plugins"`
}

// propagationSettings are those of Kong's settings that say how late a node learns of a write, in seconds.
type propagationSettings struct {
	Poll        float64 `json:"db_update_frequency"`
	Replication float64 `json:"db_update_propagation"`
	Rebuild     float64 `json:"worker_state_update_frequency"`
}

// The roles of hybrid mode.
const controlPlane, dataPlane = "control_plane", "data_plane"

// Propagation returns how long it may be until every worker of every node begins to apply a write, if they all have these settings.
func (d *Description) Propagation() time.Duration {
	c := &d.Configuration
	seconds := c.Poll + c.Replication + c.Rebuild
	if c.Role == controlPlane { // One that has heard of a write may just have sent a config, and rests as long as between two polls.
		seconds = c.Poll + c.Replication + c.Poll
	}
	return time.Duration(seconds * float64(time.Second))
}

// HasDatabase reports whether the Kong keeps its config in one.
func (d *Description) HasDatabase() bool { return d.Configuration.Database == "postgres" }

type listener struct {
	Port int  `json:"port"`
	SSL  bool `json:"ssl"`
	UDP  bool `json:"udp"`
}

// luaList is a list from Kong, which sends an empty one as {}.
type luaList[T any] []T

func (l *luaList[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return nil
	}
	return json.Unmarshal(data, (*[]T)(l))
}

// Describe asks Kong what it is.
func (c *Client) Describe(ctx context.Context) (d Description, err error) {
	if err := c.get(ctx, "/", nil, &d); err != nil {
		return d, err
	}
	if d.Version == "" {
		return d, errors.New("GET / gives no version: is this Kong's Admin API?")
	}
	return d, nil
}

// Profile returns what a config for the Kong depends on.
func (d *Description) Profile() kong.Profile {
	p := kong.Profile{Flavor: d.Configuration.RouterFlavor, Version: d.Version, Plugins: slices.Sorted(maps.Keys(d.Plugins.Available))}
	p.Database = d.HasDatabase()
	if !p.Database {
		p.MaxConfigBytes = d.Configuration.maxConfigBytes()
	}
	if d.Configuration.Role == controlPlane { // Its data planes have ports of their own, which it does not know.
		return p
	}
	for _, l := range d.Configuration.ProxyListeners {
		p.Listeners = append(p.Listeners, kong.Listener{Port: l.Port, TLS: l.SSL})
	}
	for _, l := range d.Configuration.StreamListeners {
		p.Listeners = append(p.Listeners, kong.Listener{Port: l.Port, TLS: l.SSL, UDP: l.UDP, Stream: true})
	}
	return p
}

// ErrUnsupported marks a Kong that is never pushed to.
var ErrUnsupported = errors.New("unsupported Kong")

// IsTested reports whether the Kong is OSS 3.4 to 3.9. Only for those is it known that a probe is never loaded.
func (d *Description) IsTested() bool {
	v, err := utilversion.ParseGeneric(d.Version)
	if err != nil || v.Major() != 3 || v.Minor() < 4 || v.Minor() > 9 {
		return false
	}
	// Not every release reports its edition, but Enterprise versions have a fourth number.
	return (d.Edition == "" || d.Edition == "community") && len(v.Components()) <= 3 && !strings.Contains(d.Version, "enterprise")
}

// CheckSupport returns an error that wraps ErrUnsupported if the Kong must not be pushed to.
func (d *Description) CheckSupport(allowUntested bool) error {
	switch {
	case d.Configuration.Role == dataPlane:
		return fmt.Errorf("%w: it is a data plane; give Refgate the Admin API of its control plane", ErrUnsupported)
	case !d.HasDatabase() && d.Configuration.Database != "off":
		return fmt.Errorf("%w: it uses the database %q; set KONG_DATABASE to postgres or off", ErrUnsupported, d.Configuration.Database)
	case !d.IsTested() && !allowUntested:
		return fmt.Errorf("%w: it is version %s, edition %q, not Kong OSS 3.4 to 3.9; --allow-untested-kong overrides this. "+
			"A push to a DB-less Enterprise removes a licence that came through KongLicense or Konnect, but not one from KONG_LICENSE_DATA",
			ErrUnsupported, d.Version, d.Edition)
	}
	return nil
}
