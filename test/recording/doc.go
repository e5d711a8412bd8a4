// Package recording holds the stand-in gateway to Kong.
//
// Each YAML file in testdata has fixed configs and requests, and the text file beside it has what Kong
// answered to them under each router flavor. The tests ask the gateway at hand the same, and want the same
// text. Without KONG that checks the stand-in. With KONG it checks that the recording is still true.
//
// A file with "database: true" has a sequence of calls to the entity API of a Kong with PostgreSQL.
//
// To teach the stand-in something, add a case, run "make record-kong KONG=path", and read the diff.
// No input comes from Refgate's translation, so a change there never calls for a new recording.
package recording
