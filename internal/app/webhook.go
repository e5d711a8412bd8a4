package app

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/refgate/refgate/internal/admission"
)

// webhookSettings say where the admission webhook listens, and with which certificate.
type webhookSettings struct {
	address   string
	cert, key textOrFile
}

func (w *webhookSettings) addFlags(f *pflag.FlagSet) {
	f.StringVar(&w.address, "admission-webhook-listen", "off", "Address of the admission webhook, such as :8080.")
	w.cert.addFlags(f, "admission-webhook-cert", "PEM certificate of the webhook. Unset, the file /admission-webhook/tls.crt.")
	w.key.addFlags(f, "admission-webhook-key", "PEM key of that certificate. Unset, the file /admission-webhook/tls.key.")
}

// start has every replica serve the webhook, if it is on.
func (w *webhookSettings) start(mgr manager.Manager, reviewer *admission.Reviewer, log logr.Logger) error {
	if w.address == "off" {
		return nil
	}
	if !w.cert.isSet() && !w.key.isSet() {
		w.cert.path, w.key.path = "/admission-webhook/tls.crt", "/admission-webhook/tls.key"
	}
	load, err := keyPairLoader(&w.cert, &w.key)
	if err != nil {
		return fmt.Errorf("the admission webhook needs a certificate, or --admission-webhook-listen=off: %w", err)
	}
	l, err := listen("--admission-webhook-listen", w.address)
	if err != nil {
		return err
	}
	l = tls.NewListener(l, &tls.Config{
		MinVersion:     tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return load(), nil },
	})
	reviewer.FollowStore()
	return serve(mgr, "admission webhook", l, &http.Server{
		Handler:        admission.NewHandler(reviewer),
		ReadTimeout:    10 * time.Second,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       slog.NewLogLogger(logr.ToSlogHandler(log), slog.LevelInfo), // Failed handshakes, as from a wrong caBundle.
	})
}
