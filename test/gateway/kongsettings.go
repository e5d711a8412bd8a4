package gateway

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/sandbox"
)

const (
	// openRestyBin is where Kong's packages put resty, the interpreter of the kong command.
	openRestyBin = "/usr/local/openresty/bin"
	// largeConfigMiB is several times the benchmark's largest config.
	largeConfigMiB = 256
)

// listenFlags are as in config/kong, but that the plain listener takes HTTP/2 as well, for gRPC.
var listenFlags = map[ListenerKind]string{HTTP: " http2", HTTPS: " http2 ssl", TLS: " ssl", UDP: " udp"}

// listen returns the value of proxy_listen or stream_listen for the listeners of some kinds.
func (k *kong) listen(kinds ...ListenerKind) string {
	var entries []string
	for _, l := range k.options.Listeners {
		if slices.Contains(kinds, l.Kind) {
			entries = append(entries, k.addr(l)+listenFlags[l.Kind])
		}
	}
	return cmp.Or(strings.Join(entries, ", "), "off")
}

// confFile stays empty. Given none, Kong would read the machine's /etc/kong/kong.conf.
func (k *kong) confFile() string { return filepath.Join(k.dir, "empty.conf") }

// writeSettings puts the files that Kong needs into its directory, and returns its environment.
func (k *kong) writeSettings() ([]string, error) {
	self, err := user.Current()
	if err != nil {
		return nil, err
	}
	group, err := user.LookupGroupId(self.Gid)
	if err != nil {
		return nil, err
	}
	hostsFile, certFile, keyFile := filepath.Join(k.dir, "hosts"), filepath.Join(k.dir, "default.crt"), filepath.Join(k.dir, "default.key")
	hosts := "127.0.0.1 localhost\n"
	for name, ip := range k.options.Hosts {
		hosts += fmt.Sprintf("%s %s\n", ip, name)
	}
	// Left to itself, Kong would spend much of its start on making RSA keys.
	fallback := sandbox.NewCA("Kong's default").Issue("localhost")
	err = errors.Join(
		os.WriteFile(k.confFile(), nil, 0o600),
		os.WriteFile(hostsFile, []byte(hosts), 0o600),
		os.WriteFile(certFile, []byte(fallback.CertPEM), 0o600),
		os.WriteFile(keyFile, []byte(fallback.KeyPEM), 0o600),
	)

	settings := map[string]string{
		"anonymous_reports": "off",
		"database":          "off",
		"router_flavor":     k.options.Flavor,

		"prefix":                 k.dir,
		"nginx_daemon":           "off",
		"nginx_user":             self.Username + " " + group.Name, // Root's workers could not read the directory as nobody.
		"nginx_worker_processes": "1",

		"admin_listen":     k.adminAddr(),
		"proxy_listen":     k.listen(HTTP, HTTPS),
		"stream_listen":    k.listen(TCP, TLS, UDP),
		"admin_gui_listen": "off",
		"status_listen":    "off",
		"ssl_cert":         certFile,
		"ssl_cert_key":     keyFile,

		"dns_hostsfile": hostsFile,
		"dns_resolver":  "127.0.0.1:53", // Nothing listens there, so other names fail at once.

		"log_level":               "info", // The level at which a worker says that it has applied a config.
		"proxy_error_log":         "/dev/stderr",
		"proxy_stream_error_log":  "/dev/stderr",
		"admin_error_log":         "/dev/stderr",
		"proxy_access_log":        "off",
		"proxy_stream_access_log": "off",
		"admin_access_log":        "off",
	}
	if k.options.LargeConfigs {
		settings["nginx_admin_client_max_body_size"] = fmt.Sprint(largeConfigMiB, "m")
		settings["nginx_admin_client_body_buffer_size"] = fmt.Sprint(largeConfigMiB, "m")
	}
	if k.options.LMDBSize != "" {
		settings["lmdb_map_size"] = k.options.LMDBSize
	}
	if k.database != nil {
		maps.Copy(settings, k.databaseSettings())
	}
	if k.role != nil {
		err = errors.Join(err, k.role.configure(k, settings))
	}
	env := []string{"PATH=" + os.Getenv("PATH") + ":" + openRestyBin}
	for name, value := range settings {
		env = append(env, "KONG_"+strings.ToUpper(name)+"="+value)
	}
	return env, err
}

func (k *kong) databaseSettings() map[string]string {
	return map[string]string{
		"database":    "postgres",
		"pg_host":     k.database.ip.String(),
		"pg_user":     postgresUser,
		"pg_database": postgresDatabase,

		"db_update_frequency":           fmt.Sprint(k.options.DBUpdateFrequency.Seconds()),
		"worker_state_update_frequency": fmt.Sprint(k.options.WorkerStateUpdateFrequency.Seconds()),
	}
}
