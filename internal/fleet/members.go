package fleet

import (
	"slices"
	"sync"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
)

// members sorts the usable Kongs of a fleet, those that answered when they were last checked, by their profile.
type members struct {
	fleet *Fleet

	mu sync.Mutex
	// groups are oldest first. The last one stays when it has no Kong left, so that what
	// is set aside and retained outlives a restart of every Kong.
	groups     []*profileGroup
	groupOf    map[*admin.Client]*profileGroup
	everUsable bool
}

func newMembers(fleet *Fleet) *members {
	// Until a Kong answers, findings are those for one with default settings.
	guess := newProfileGroup(fleet, kong.Profile{Flavor: kong.TraditionalCompatible}, nil)
	return &members{fleet: fleet, groups: []*profileGroup{guess}, groupOf: map[*admin.Client]*profileGroup{}}
}

// join puts a Kong into the group for its profile, and returns that.
func (m *members) join(client *admin.Client, profile kong.Profile) *profileGroup {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.IndexFunc(m.groups, func(group *profileGroup) bool { return group.profile.Equal(profile) })
	if i < 0 {
		// A Kong that has been upgraded needs the last good versions as much as before.
		i = len(m.groups)
		m.groups = append(m.groups, newProfileGroup(m.fleet, profile, m.groups[0]))
	}
	joined := m.groups[i]
	m.groupOf[client] = joined
	m.everUsable = true
	m.dropEmptyGroupsLocked()
	return joined
}

func (m *members) leave(client *admin.Client) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.groupOf, client)
	if len(m.groupOf) > 0 {
		m.dropEmptyGroupsLocked()
	}
}

func (m *members) dropEmptyGroupsLocked() {
	m.groups = slices.DeleteFunc(m.groups, func(group *profileGroup) bool {
		if len(m.kongsOfLocked(group)) > 0 {
			return false
		}
		group.reader.Close()
		return true
	})
}

func (m *members) kongsOf(group *profileGroup) []*admin.Client {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.kongsOfLocked(group)
}

func (m *members) kongsOfLocked(group *profileGroup) (kongs []*admin.Client) {
	for client, its := range m.groupOf {
		if its == group {
			kongs = append(kongs, client)
		}
	}
	return kongs
}

func (m *members) oldestGroup() *profileGroup {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.groups[0]
}

// oldestWithDatabase returns the oldest group whose Kongs have a database, or nil.
func (m *members) oldestWithDatabase() *profileGroup {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, group := range m.groups {
		if group.profile.Database {
			return group
		}
	}
	return nil
}

func (m *members) hasEverHadAKong() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.everUsable
}
