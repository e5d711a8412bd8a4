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
	// HTTP and HTTPS are the gateway's listeners, and Flavor is its router.
	HTTP, HTTPS netip.AddrPort
	Flavor      string
	// Metrics is the controller's address for metrics.
	Metrics string
	// SecondBackend is the address of the echo server that no sample uses.
	SecondBackend string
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

// CallPlain is CallIngress for any host, without TLS.
func (g guide) CallPlain(host string) string {
	return fmt.Sprintf(`curl --noproxy '*' -H 'Host: %s' http://%s`, host, g.HTTP)
}

func (g guide) curl(host string) string {
	return fmt.Sprintf(`curl --noproxy '*' --cacert "%[1]s/ca.crt" --resolve %[2]s:%[3]d:%[4]s https://%[2]s:%[3]d`,
		g.Dir, host, g.HTTPS.Port(), g.HTTPS.Addr())
}
