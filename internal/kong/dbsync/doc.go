// Package dbsync brings a Kong that has a database to a config, by writing only the entities that differ.
//
// Such a Kong has no atomic load. Each node hears of a write late, and each worker rebuilds its router and its table of
// plugins separately. So a request may meet the routes of one moment and the plugins of another, either of them up to
// [Options.Settle] old. Every such pair has to be safe, and three rules make it so:
//
//   - A route gets its match only when its guards have settled. Until then it is parked, and takes no traffic.
//   - A guard goes only when the routes that had it have settled without it. So a route is parked before it is deleted.
//   - A route or service that is to serve something else under the same name makes a detour: an alias serves meanwhile.
//
// No plan is kept. Each pass compares the config with what Kong has, and makes the writes that are safe by now. That is
// why a wait holds up nothing else, and why a new leader can go on from wherever the last one stopped.
//
// To read the package, begin with [Syncer.Sync].
package dbsync
