package diagnostics_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/diagnostics"
)

func TestProfilesAreServedOnlyIfAskedFor(t *testing.T) {
	status := func(profiling bool, method, name string) int {
		w := httptest.NewRecorder()
		diagnostics.NewHandler(&diagnostics.Dump{}, profiling).ServeHTTP(w, httptest.NewRequest(method, "/debug/pprof/"+name, http.NoBody))
		return w.Code
	}
	assert.Equal(t, http.StatusOK, status(true, http.MethodGet, "heap"))
	assert.Equal(t, http.StatusOK, status(true, http.MethodGet, "symbol"))
	assert.Equal(t, http.StatusOK, status(true, http.MethodPost, "symbol"))
	assert.Equal(t, http.StatusNotFound, status(true, http.MethodGet, "cmdline"))
	assert.Equal(t, http.StatusNotFound, status(false, http.MethodGet, "heap"))
}
