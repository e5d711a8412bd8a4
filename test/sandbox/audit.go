package sandbox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
)

// AuditedNamespace is for the ServiceAccounts of which every request is logged. Logging that of all would slow every test.
const AuditedNamespace = "audited"

// auditPolicy logs those requests, and each of any ServiceAccount for Secrets or ConfigMaps. It
// does so before a request is served, so one whose effect a test has seen is in the log.
const auditPolicy = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete]
rules:
- level: Metadata
  userGroups: ["system:serviceaccounts:` + AuditedNamespace + `"]
- level: Metadata
  userGroups: [system:serviceaccounts]
  resources:
  - resources: [secrets, configmaps]
`

// An AuditEntry is a request, as the API server logged it.
type AuditEntry struct {
	Verb, Resource, Subresource, Namespace string
	// Name is set if the path or a metadata.name field selector gave one.
	Name  string
	Query url.Values
}

func (c *Cluster) auditLogPath() string { return filepath.Join(c.Dir, "audit.log") }

// Audit returns the requests for Secrets and ConfigMaps that an account has made, or all if it is in [AuditedNamespace].
func (c *Cluster) Audit(account *Account) ([]AuditEntry, error) {
	log, err := os.ReadFile(c.auditLogPath())
	if err != nil {
		return nil, err
	}
	var entries []AuditEntry
	for line := range bytes.Lines(log) {
		if !bytes.HasSuffix(line, []byte("\n")) {
			break // Still being written.
		}
		var event struct {
			Verb, RequestURI string
			User             struct{ Username string }
			ObjectRef        struct{ Resource, Subresource, Namespace, Name string }
		}
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, fmt.Errorf("audit log: %w", err)
		}
		if event.User.Username != account.User() {
			continue
		}
		uri, err := url.ParseRequestURI(event.RequestURI)
		if err != nil {
			return nil, fmt.Errorf("audit log: %w", err)
		}
		ref := event.ObjectRef
		entries = append(entries, AuditEntry{
			Verb: event.Verb, Resource: ref.Resource, Subresource: ref.Subresource,
			Namespace: ref.Namespace, Name: ref.Name, Query: uri.Query(),
		})
	}
	return entries, nil
}
