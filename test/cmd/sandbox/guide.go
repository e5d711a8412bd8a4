package main

import (
	_ "embed"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"text/template"
)

//go:embed guide.txt
var guideText string

// A guide tells the user what to try.
type guide struct {
	// Dir has the files of writeFiles.
	Dir string
	// Proxy is the gateway's HTTPS listener, and Metrics the controller's address for metrics.
	Proxy   netip.AddrPort
	Metrics string
	// Kong is the kong command in use, or "" for the stand-in.
	Kong string
	// AdminURL is the gateway's Admin API if it has a database, and otherwise "".
	AdminURL string
	// OtherKongURL is the Admin API of the user's own Kong, if there is one.
	OtherKongURL string
}

func (g guide) print(out io.Writer) error {
	dir, err := filepath.Abs(g.Dir)
	if err != nil {
		return err
	}
	g.Dir = dir
	return template.Must(template.New("guide").Parse(guideText)).Execute(out, g)
}

// Enter returns the command that opens a shell in this process's network namespace.
func (guide) Enter() string {
	if os.Geteuid() == 0 {
		return fmt.Sprintf("nsenter --target %d --net", os.Getpid())
	}
	// For an ordinary user, hack/isolate.sh makes a user namespace too, which grants the right to enter.
	return fmt.Sprintf("nsenter --target %d --net --user --preserve-credentials", os.Getpid())
}

// CallIngress returns the start of a curl command for the sample Ingresses, up to the path.
func (g guide) CallIngress() string { return g.curl(sampleHost) }

// CallGateway is CallIngress for the sample Gateway.
func (g guide) CallGateway() string { return g.curl(gatewayHost) }

func (g guide) curl(host string) string {
	return fmt.Sprintf(`curl --noproxy '*' --cacert "%[1]s/ca.crt" --resolve %[2]s:%[3]d:%[4]s https://%[2]s:%[3]d`,
		g.Dir, host, g.Proxy.Port(), g.Proxy.Addr())
}
