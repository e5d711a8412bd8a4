package standin_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin"
)

func TestGatewaysThatShareADatabaseServeEachOthersWrites(t *testing.T) {
	first := start(t, standin.Options{Database: true}, nil)
	second := start(t, standin.Options{Database: true, DatabaseOf: first}, nil)
	assert.Equal(t, http.StatusNotFound, get(t, second, "/").status)

	created := post(t, first, "/routes", "application/json", `{"paths":["/"]}`)
	require.Equal(t, http.StatusCreated, created.status, created.body)
	assert.Equal(t, http.StatusServiceUnavailable, get(t, second, "/").status, "a route without a service")

	first.Close()
	restarted := start(t, standin.Options{Database: true, DatabaseOf: first}, nil)
	assert.Equal(t, http.StatusServiceUnavailable, get(t, restarted, "/").status)
}
