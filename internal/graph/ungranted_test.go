package graph_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

func annotated(key, value string) option {
	return func(u *store.Update) { u.Version.Object.SetAnnotations(map[string]string{key: value}) }
}

func TestOnlyATradeOfCertificatesWaitsForAGrant(t *testing.T) {
	ungranted := reftrack.Result{Ref: secretRef("new"), State: reftrack.Forbidden, Err: errors.New("refused"), Revision: 1}
	unwatched := ungranted
	unwatched.Err = reftrack.ErrNotWatched
	renamed := annotated(annotations.ClientCert, "new")
	for name, tc := range map[string]struct {
		edit   []option
		served int64
	}{
		"another client certificate":   {[]option{renamed, holds(ungranted)}, 1},
		"a CA in its place":            {[]option{annotated(annotations.CASecrets, "new"), holds(ungranted)}, 2},
		"a plugin is added as well":    {[]option{renamed, holds(ungranted), uses(auth)}, 2},
		"the old Secret is deleted":    {[]option{renamed, holds(ungranted), hears(absent("old", 2))}, 2},
		"the new Secret is absent":     {[]option{renamed, holds(absent("new", 1))}, 2},
		"its namespace is not watched": {[]option{renamed, holds(unwatched)}, 2},
	} {
		w := newWorld()
		w.put(service, 1, annotated(annotations.ClientCert, "old"), holds(present("old", 1)))
		w.build()
		w.put(service, 2, tc.edit...)
		assert.Equal(t, tc.served, generation(w.build(), service), name)
		assert.Equal(t, tc.served, generation(w.buildAfter(24*time.Hour), service), "%s, a day later", name)
	}
}
