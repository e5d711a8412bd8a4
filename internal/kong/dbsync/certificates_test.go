package dbsync_test

import (
	"testing"
	"time"

	gokong "github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
)

func hostWith(name, certificateID string) declarative.Config {
	return declarative.Config{
		Certificates: []*gokong.Certificate{{ID: &certificateID}},
		SNIs:         []*declarative.SNI{{Name: name, Certificate: certificateID}},
	}
}

// Another node may have the host's old SNI in its cache, and has yet to fetch the certificate for it.
func TestAHostsOldCertificateStaysUntilEveryNodeHasTheNewOne(t *testing.T) {
	l := newLeader(t)
	l.converge(hostWith("shop.example.com", "old"))
	assert.Equal(t, []string{"POST certificate", "PUT sni shop.example.com"}, l.apply(hostWith("shop.example.com", "new")))
	assert.Empty(t, l.runFor(settle-time.Second))
	assert.Equal(t, []string{"DELETE certificate"}, l.runFor(2*time.Second))
}

func TestAHostKeepsItsNameUntilTheWildcardForItIsWritten(t *testing.T) {
	l := newLeader(t)
	l.converge(hostWith("shop.example.com", "old"))
	l.refuse("*.example.com", &admin.StatusError{Code: 503})
	l.apply(hostWith("*.example.com", "new"))
	assert.Equal(t, []string{"sni shop.example.com"}, l.names(entity.SNI))
	l.before = nil
	assert.Equal(t, []string{"POST sni *.example.com", "DELETE sni shop.example.com"}, l.runFor(time.Second))
}
