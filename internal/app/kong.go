package app

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/csv"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"golang.org/x/net/http/httpguts"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/object"
)

// kongSettings say where the Kongs are, and how to get into their Admin APIs.
type kongSettings struct {
	urls      []string
	service   object.ID
	portNames []string

	skipVerify                       bool
	serverName                       string
	ca, clientCert, clientKey, token textOrFile
	headers                          []string

	access admin.Access // Set by complete.
}

func (k *kongSettings) addFlags(f *pflag.FlagSet) {
	f.StringSliceVar(&k.urls, "kong-admin-url", []string{"http://localhost:8001"}, "Admin API of each Kong to configure.")
	f.Var((*NamespacedName)(&k.service), "kong-admin-svc",
		"Service whose endpoints are the Kongs to configure, in place of --kong-admin-url.")
	f.StringSliceVar(&k.portNames, "kong-admin-svc-port-names", []string{"admin-tls", "kong-admin-tls"},
		"Names that the Admin API's port may have in that Service.")
	f.BoolVar(&k.skipVerify, "kong-admin-tls-skip-verify", false, "Do not verify the Admin API's certificate.")
	f.StringVar(&k.serverName, "kong-admin-tls-server-name", "",
		"Name to expect in the Admin API's certificate. Unset, the URL's host, or pod.<service>.<namespace>.svc.")
	k.ca.addFlags(f, "kong-admin-ca-cert", "PEM certificates that the Admin API's must chain to.")
	k.clientCert.addFlags(f, "kong-admin-tls-client-cert", "PEM certificate to present to the Admin API.")
	k.clientKey.addFlags(f, "kong-admin-tls-client-key", "PEM key of that certificate.")
	k.token.addFlags(f, "kong-admin-token", "Value of the Kong-Admin-Token header.")
	// A StringSlice would quote a malformed value, which may be a password, in its error.
	f.StringArrayVar(&k.headers, "kong-admin-header", nil, "Headers for every Admin API request, as name:value, separated by commas.")
}

func (k *kongSettings) complete(f *pflag.FlagSet) (err error) {
	switch {
	case isArgument(f, "kong-admin-svc") && isArgument(f, "kong-admin-url"):
		// Only arguments conflict. If either comes from a variable, KIC starts and uses discovery, and so do we.
		return errors.New("--kong-admin-svc and --kong-admin-url exclude each other: set one")
	case len(k.urls) == 0:
		return errors.New("--kong-admin-url must name at least one Kong")
	case len(k.portNames) == 0:
		return errors.New("--kong-admin-svc-port-names must name at least one port")
	}
	k.access.TLS, err = k.tlsConfig()
	if err != nil {
		return err
	}
	k.access.Header, err = parseHeaders(k.headers)
	if err != nil {
		return err
	}
	token, err := k.token.read()
	if err != nil {
		return err
	}
	value := strings.TrimSpace(string(token))
	if !httpguts.ValidHeaderFieldValue(value) {
		return fmt.Errorf("%s: the token must be one line of text", k.token.flag())
	}
	k.access.TokenFile = k.token.path
	if k.token.text != "" && k.access.Header.Get(admin.TokenHeader) == "" {
		k.access.Header.Set(admin.TokenHeader, value)
	}
	return nil
}

func (k *kongSettings) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: k.serverName, InsecureSkipVerify: k.skipVerify}
	if k.ca.isSet() {
		pem, err := k.ca.read()
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no PEM certificate", k.ca.flag())
		}
	}
	if k.clientCert.isSet() || k.clientKey.isSet() {
		load, err := keyPairLoader(&k.clientCert, &k.clientKey)
		if err != nil {
			return nil, err
		}
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return load(), nil }
	}
	return config, nil
}

func parseHeaders(lists []string) (http.Header, error) {
	malformed := errors.New("--kong-admin-header must be name:value pairs separated by commas; " +
		"put a pair that has a comma in double quotes")
	header := http.Header{}
	for _, list := range lists {
		if list == "" {
			continue
		}
		pairs, err := csv.NewReader(strings.NewReader(list)).Read()
		if err != nil {
			return nil, malformed
		}
		for _, pair := range pairs {
			name, value, found := strings.Cut(pair, ":")
			name, value = strings.TrimSpace(name), strings.TrimSpace(value)
			if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
				return nil, malformed
			}
			header.Add(name, value)
		}
	}
	return header, nil
}

// discovery returns what finds the Kong pods behind a Service. All fleets share it.
func (k *kongSettings) discovery(client *cluster.Client, watchRenewal time.Duration, log logr.Logger) fleet.Discovery {
	return fleet.Discovery{Client: client, Access: k.access, PortNames: k.portNames, WatchRenewal: watchRenewal, Log: log}
}

// addKongsTo gives a fleet its Kongs: those with fixed URLs at once, or those behind a Service as they are discovered.
func (k *kongSettings) addKongsTo(mgr manager.Manager, discovery fleet.Discovery, into *fleet.Fleet) error {
	if k.service.Name != "" {
		return mgr.Add(onEveryReplica{manager.RunnableFunc(func(ctx context.Context) error {
			return discovery.Follow(ctx, k.service, into)
		})})
	}
	kongs := make([]fleet.Kong, len(k.urls))
	for i, url := range k.urls {
		var err error
		kongs[i].Admin, err = k.access.Client(url)
		if err != nil {
			return fmt.Errorf("--kong-admin-url: %w", err)
		}
	}
	into.SetKongs(kongs)
	return nil
}
