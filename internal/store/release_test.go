package store_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

func TestVersionKeepsNoCopyOfASecretThatHasChanged(t *testing.T) {
	s, ref := store.New(), reftrack.Ref{Kind: reftrack.Secret, Namespace: "shop", Name: "tls"}
	put := func(revision uint64) weak.Pointer[reftrack.Object] {
		held := &reftrack.Object{Ref: ref}
		s.Put(object.ID{Kind: object.Ingress, Namespace: "shop", Name: "web"}, store.Update{
			Version: store.Version{Secrets: []reftrack.Ref{ref}},
			Secrets: reftrack.Results{{Ref: ref, State: reftrack.Present, Object: held, Revision: revision}},
		})
		return weak.Make(held)
	}
	first, second := put(1), put(2)
	runtime.GC()
	assert.Nil(t, first.Value())
	assert.NotNil(t, second.Value())
	runtime.KeepAlive(s)
}
