// Package gateway gives tests and commands a gateway to push to and to send traffic
// through. It is Kong itself if the variable KONG names a kong command, and otherwise
// the stand-in.
//
// Either one sits behind the same proxy for the Admin API, which counts loads and can
// inject faults. That proxy answers a load only once traffic follows the new config.
//
// With [Options.Database], Kong runs on a PostgreSQL of its own. A write is then answered
// as Kong answers it, before traffic follows, so a test waits for the traffic.
package gateway
