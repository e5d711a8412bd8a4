package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
)

// ignoredFlags are KIC's flags that Refgate accepts but that have no effect, grouped by the reason.
var ignoredFlags = []struct {
	why              string
	valued, switches []string
}{
	{why: "Refgate sends no telemetry", switches: []string{"anonymous-reports"}},
	{
		why:    "a Kong that is down is retried for as long as Refgate runs",
		valued: []string{"kong-admin-init-retries", "kong-admin-init-retry-delay"},
	},
	{why: "the first push waits for the initial state, not for a fixed time", valued: []string{"init-cache-sync-duration"}},
	{why: "every change is applied as it comes, and watches are renewed by --watch-renewal", valued: []string{"sync-period"}},
	{
		why:      "what Kong refuses is always set aside, and a plugin's last accepted version kept",
		switches: []string{"use-last-valid-config-for-fallback"},
	},
	{
		why:    "only the Secrets and ConfigMaps that are referenced are read",
		valued: []string{"secret-label-selector", "configmap-label-selector"},
	},
	{
		why:    "each Kong is asked for its state every second",
		valued: []string{"gateway-discovery-readiness-check-interval", "gateway-discovery-readiness-check-timeout"},
	},
	{why: "Kong pods are reached by IP address", valued: []string{"gateway-discovery-dns-strategy"}},
	{why: "the queue of statuses has no limit", valued: []string{"update-status-queue-buffer-size"}},
	{why: "what comes from a Secret is never dumped", switches: []string{"dump-sensitive-config"}},
	{
		why: "Refgate does not connect to Konnect",
		valued: []string{
			"konnect-address", "konnect-config-sync-concurrency", "konnect-control-plane-id", "konnect-initial-license-polling-period",
			"konnect-license-polling-period", "konnect-refresh-node-period", "konnect-runtime-group-id", "konnect-tls-client-cert",
			"konnect-tls-client-cert-file", "konnect-tls-client-key", "konnect-tls-client-key-file", "konnect-upload-config-period",
		},
		switches: []string{"konnect-disable-consumers-sync", "konnect-license-storage-enabled"},
	},
}

// knownGates are KIC's feature gates, each with the reason why it has no effect, if it has none.
var knownGates = map[string]string{
	"GatewayAlpha":               "",
	"RewriteURIs":                "",
	"KongServiceFacade":          "",
	"FillIDs":                    "entities always get KIC's stable IDs",
	"FallbackConfiguration":      "what Kong refuses is always set aside",
	"KongCustomEntity":           "KongCustomEntity objects are reported, not served",
	"SanitizeKonnectConfigDumps": "Refgate does not connect to Konnect",
}

// compatSettings are the flags that exist only so that KIC's arguments either start Refgate, or get an error that says why not.
type compatSettings struct {
	konnectSync, konnectLicensing bool
	workspace                     string
	ignored                       map[string]string // The reason why each flag has no effect.
}

func (c *compatSettings) addFlags(f *pflag.FlagSet) {
	hidden := pflag.NewFlagSet("", pflag.ContinueOnError)
	hidden.BoolVar(&c.konnectSync, "konnect-sync-enabled", false, "")
	hidden.BoolVar(&c.konnectLicensing, "konnect-licensing-enabled", false, "")
	hidden.StringVar(&c.workspace, "kong-workspace", "", "")
	c.ignored = map[string]string{}
	for _, group := range ignoredFlags {
		for _, name := range slices.Concat(group.valued, group.switches) {
			c.ignored[name] = group.why
			if slices.Contains(group.switches, name) {
				hidden.Bool(name, false, "")
			} else {
				hidden.String(name, "", "")
			}
		}
	}
	hidden.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	f.AddFlagSet(hidden)
}

// check refuses the settings that Refgate cannot ignore, because part of the install would go unconfigured and nobody would notice.
func (c *compatSettings) check(gates featureGates) error {
	switch {
	case c.konnectSync:
		return errors.New("--konnect-sync-enabled: Refgate does not connect to Konnect, " +
			"which would go on showing an old config; unset it, or keep KIC")
	case c.konnectLicensing:
		return errors.New("--konnect-licensing-enabled: Refgate does not connect to Konnect, " +
			"so Kong would lose its licence; unset it, or keep KIC")
	case c.workspace != "":
		return errors.New("--kong-workspace: workspaces need Kong Enterprise, " +
			"and a push would replace the config of all of them; unset it, or keep KIC")
	}
	for _, gate := range slices.Sorted(maps.Keys(gates)) {
		if _, known := knownGates[gate]; !known {
			names := strings.Join(slices.Sorted(maps.Keys(knownGates)), ", ")
			return fmt.Errorf("--feature-gates: there is no gate %q; the gates are %s", gate, names)
		}
	}
	return nil
}

// logIgnored logs each flag, gate and variable that is set but has no effect.
// It never logs a value, since that may be a private key.
func (c *compatSettings) logIgnored(f *pflag.FlagSet, gates featureGates, environ []string, log logr.Logger) {
	f.Visit(func(flag *pflag.Flag) {
		if why, ignored := c.ignored[flag.Name]; ignored {
			log.Info("This flag has no effect", "flag", "--"+flag.Name, "because", why)
		}
	})
	if f.Changed("kong-admin-svc") && f.Changed("kong-admin-url") {
		log.Info("This flag has no effect", "flag", "--kong-admin-url", "because", "--kong-admin-svc is set")
	}
	for _, gate := range slices.Sorted(maps.Keys(gates)) {
		if why := knownGates[gate]; why != "" {
			log.Info("This feature gate has no effect", "gate", gate, "because", why)
		}
	}
	for _, variable := range unknownVariables(f, environ) {
		log.Info("This variable has no effect", "variable", variable, "because", "no flag has that name")
	}
}
