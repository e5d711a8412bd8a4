package translate

import (
	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
	"github.com/refgate/refgate/internal/source/gateway"
	"github.com/refgate/refgate/internal/source/ingress"
	"github.com/refgate/refgate/internal/source/kongcrd"
)

// sources are the readers of one translation.
type sources struct {
	reader *source.Reader

	// These four read on demand, and so know afterwards what is in use.
	certificates *source.Certificates
	cas          *source.CAs
	backends     *backend.Builder
	plugins      *kongcrd.Plugins

	ingresses ingress.Source
	streams   kongcrd.Streams
	gateways  gateway.Source
}

func newSources(in Input, reader *source.Reader) sources {
	opts := in.Options
	if in.RecordReads {
		reader.Reads = map[source.Read]bool{}
	}
	class := ingress.ClassParameters(reader)

	cas := source.ReadLabelledCAs(reader, in.Now)
	certificates := source.NewCertificates(reader, source.CertificateOptions{
		Withhold: opts.WithholdWithoutCertificate, Now: in.Now, Memo: &in.Memo.keyPairs,
	})
	backends := backend.NewBuilder(reader, certificates, cas, backendOptions(opts, reader))
	plugins := kongcrd.NewPlugins(reader, kongcrd.PluginOptions{
		Unresolved: opts.unresolvedPolicy(), Memo: &in.Memo.kongCRDs,
	})
	return sources{
		reader: reader, certificates: certificates, cas: cas, backends: backends, plugins: plugins,
		ingresses: ingress.Source{
			In: reader, Certificates: certificates, Backends: backends, Memo: &in.Memo.ingresses,
			Options: ingress.Options{
				RewriteURIs: opts.RewriteURIs, LegacyRegex: class.EnableLegacyRegexDetection, Withhold: opts.WithholdWithoutCertificate,
			},
		},
		streams: kongcrd.Streams{In: reader, Certificates: certificates, Backends: backends},
		gateways: gateway.Source{
			In: reader, Certificates: certificates, CAs: cas, Backends: backends, Plugins: plugins, Memo: &in.Memo.gatewayRoutes,
			Fleet: opts.Fleet, CombineServices: opts.CombineServices,
		},
	}
}

func backendOptions(opts Options, reader *source.Reader) backend.Options {
	serviceUpstream := ingress.ClassParameters(reader).ServiceUpstream
	return backend.Options{DrainSupport: opts.DrainSupport, ClusterDomain: opts.ClusterDomain, ServiceUpstream: serviceUpstream}
}

// result returns what the readers know once a model has been built from them.
func (s sources) result(m *model.Model) *Result {
	expiries := source.Expiries{}
	s.certificates.NoteExpiries(expiries)
	s.cas.NoteExpiries(expiries)
	return &Result{
		Groups:      s.reader.Groups.Admitted,
		SetAside:    s.reader.Groups.SetAside,
		Reads:       s.reader.Reads,
		Retained:    s.reader.Retained,
		ValidUntil:  deadline.Earlier(s.cas.ValidUntil(), s.certificates.ValidUntil()),
		Expiries:    expiries,
		PolicyUsers: s.backends.PolicyUsers(),
		Counts: Counts{
			ClosedRoutes: m.ClosedRoutes, UnguardedRoutes: m.UnguardedRoutes, RetainedVersions: len(s.reader.Retained),
		},
		PluginsInConfig:      pluginsInConfig(m, s.plugins.Loaded()),
		ClosedByNamespace:    m.ClosedByNamespace,
		UnguardedByNamespace: m.UnguardedByNamespace,
		upstreams:            m.Upstreams(),
	}
}
