package fleet

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong/admin"
)

func TestFailureLog(t *testing.T) {
	const (
		waiting   = `INFO msg="Waiting for Kong to start"`
		stopped   = `INFO msg="Kong has stopped"`
		failed    = `ERROR msg="Kong does not have the current config; retrying"`
		recovered = `INFO msg="Kong has the current config again"`
	)
	fromGet := func(cause error) error { return errors.Join(errUnreachable, &url.Error{Op: "Get", Err: cause}) }
	refused := fromGet(syscall.ECONNREFUSED)
	found := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

	for name, c := range map[string]struct {
		steps func(*failureLog)
		want  []string
	}{
		"a Kong that starts": {func(l *failureLog) {
			l.failed(refused, found, false)
			l.failed(refused, found.Add(startPatience-time.Second), false)
			l.answered()
			l.recovered()
		}, []string{waiting}},
		"a Kong that takes too long to start": {func(l *failureLog) {
			l.failed(refused, found, false)
			l.failed(refused, found.Add(startPatience), false)
			l.failed(refused, found.Add(2*startPatience), false)
			l.answered()
			l.recovered()
		}, []string{waiting, failed, recovered}},
		"a Kong that crashes soon after its start": {func(l *failureLog) {
			l.answered()
			l.failed(refused, found, false)
		}, []string{failed}},
		"a wrong certificate": {func(l *failureLog) {
			l.failed(fromGet(&tls.CertificateVerificationError{Err: errors.New("unknown authority")}), found, false)
		}, []string{failed}},
		"a Kong that refuses our certificate": {func(l *failureLog) {
			l.failed(fromGet(&net.OpError{Op: "remote error", Err: errors.New("tls: bad certificate")}), found, false)
		}, []string{failed}},
		"a Kong that shuts down, and is too slow for a push": {func(l *failureLog) {
			l.failed(&url.Error{Op: "Post", Err: context.DeadlineExceeded}, found, true)
			l.failed(fromGet(context.DeadlineExceeded), found, true)
		}, []string{failed, stopped}},
		"a wrong scheme": {func(l *failureLog) {
			l.failed(fromGet(http.ErrSchemeMismatch), found, false)
		}, []string{failed}},
		"a Kong that shuts down": {func(l *failureLog) {
			l.answered()
			l.failed(fromGet(syscall.ECONNRESET), found, true)
			l.failed(refused, found, true)
		}, []string{stopped}},
		"a Kong that refuses us while it shuts down": {func(l *failureLog) {
			l.failed(&admin.StatusError{Code: http.StatusUnauthorized}, found, true)
		}, []string{failed}},
	} {
		t.Run(name, func(t *testing.T) {
			var output bytes.Buffer
			log := newFailureLog(logr.FromSlogHandler(slog.NewTextHandler(&output, nil)), found)
			c.steps(&log)
			assert.Equal(t, c.want, regexp.MustCompile(`\w+ msg=".*?"`).FindAllString(output.String(), -1))
		})
	}
}
