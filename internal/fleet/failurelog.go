package fleet

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/go-logr/logr"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/bisect"
)

// startPatience is how long a Kong that has never answered counts as starting. A Pod has its address before Kong listens.
const startPatience = time.Minute

var errUnreachable = errors.New("cannot reach Kong's Admin API; check its address and TLS settings")

// The kinds of failure that are part of a Kong's ordinary life, and so no errors.
const (
	kindStarting = "starting"
	kindStopped  = "stopped"
)

// failureLog logs why one Kong lacks the current config: when the failure is of a new kind, not at each retry.
type failureLog struct {
	log logr.Logger
	// startingUntil is when a Kong that has yet to answer stops counting as starting. It is zero once Kong has answered.
	startingUntil time.Time
	// logged is the kind of failure that was last logged, and isErrorOpen is true from an error until Kong has recovered.
	logged      string
	isErrorOpen bool
}

func newFailureLog(log logr.Logger, now time.Time) failureLog {
	return failureLog{log: log, startingUntil: now.Add(startPatience)}
}

// answered records that Kong is up.
func (l *failureLog) answered() { l.startingUntil = time.Time{} }

// failed logs an error. isShuttingDown says that Kong is expected to go away.
func (l *failureLog) failed(err error, now time.Time, isShuttingDown bool) {
	kind := failureKind(err)
	switch {
	case isNoAnswer(err) && isShuttingDown:
		kind = kindStopped
	case isNoAnswer(err) && now.Before(l.startingUntil):
		kind = kindStarting
	}
	if kind == l.logged {
		return
	}
	l.logged = kind
	switch kind {
	case kindStarting:
		l.log.Info("Waiting for Kong to start", "cause", err.Error())
	case kindStopped:
		l.log.Info("Kong has stopped", "cause", err.Error())
	default:
		l.isErrorOpen = true
		l.log.Error(err, "Kong does not have the current config; retrying")
	}
}

// recovered records that Kong has the current config.
func (l *failureLog) recovered() {
	if l.isErrorOpen {
		l.log.Info("Kong has the current config again")
	}
	l.logged, l.isErrorOpen = "", false
}

func failureKind(err error) string {
	for _, known := range []error{
		context.DeadlineExceeded, ErrNotLeading, errPartial, bisect.ErrNoCulprit, admin.ErrTooLarge, admin.ErrUnsupported,
	} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	if status, ok := errors.AsType[*admin.StatusError](err); ok {
		return strconv.Itoa(status.Code)
	}
	return "unreachable"
}

// isNoAnswer reports whether an error is what a Kong that is not running gives.
func isNoAnswer(err error) bool {
	_, isNetwork := errors.AsType[net.Error](err)
	_, isWrongCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	operation, _ := errors.AsType[*net.OpError](err)
	isTLSAlert := operation != nil && operation.Op == "remote error"
	// Kong told its hash just before such a push, so it is running, and slow.
	isSlowPush := errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, errUnreachable)
	return isNetwork && !isWrongCertificate && !isTLSAlert && !isSlowPush && !errors.Is(err, http.ErrSchemeMismatch)
}
