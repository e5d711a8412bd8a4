package admin

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/declarative"
)

func TestLoadThatIsCalledOffAtAnyPointNeverArrivesWhole(t *testing.T) {
	errCalledOff := errors.New("called off")
	// load allows so many questions, and returns how many there were and whether the server got all of the config.
	load := func(config []byte, allowed int64) (asked int64, arrived bool, err error) {
		var questions atomic.Int64
		var whole atomic.Bool
		server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			whole.Store(bytes.Equal(body, config))
		}))
		client, err := NewClient(server.URL, server.Client())
		require.NoError(t, err)
		err = client.Load(t.Context(), declarative.NewDocument(config), func() error {
			if questions.Add(1) > allowed {
				return errCalledOff
			}
			return nil
		})
		server.Close() // It waits for the handler.
		return questions.Load(), whole.Load(), err
	}
	for _, size := range []int{2, 200_000} {
		config := bytes.Repeat([]byte("x"), size)
		questions, arrived, err := load(config, 1000)
		require.NoError(t, err)
		require.True(t, arrived)
		require.Greater(t, questions, int64(1), "the last byte has a question of its own")
		for allowed := range questions {
			_, arrived, err := load(config, allowed)
			assert.ErrorIs(t, err, errCalledOff)
			assert.False(t, arrived, "called off at question %d of %d", allowed+1, questions)
		}
	}
}
