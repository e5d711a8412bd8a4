package dataplane

import (
	"errors"
	"fmt"
	"strings"

	utilversion "k8s.io/apimachinery/pkg/util/version"
)

// ErrUnsupported marks a Kong that is never pushed to.
var ErrUnsupported = errors.New("unsupported Kong")

// isTested reports whether the Kong is OSS 3.4 to 3.9. Only for those is it known that a probe is never loaded.
func (d *description) isTested() bool {
	v, err := utilversion.ParseGeneric(d.Version)
	if err != nil || v.Major() != 3 || v.Minor() < 4 || v.Minor() > 9 {
		return false
	}
	// Not every release reports its edition, but Enterprise versions have a fourth number.
	return (d.Edition == "" || d.Edition == "community") && len(v.Components()) <= 3 && !strings.Contains(d.Version, "enterprise")
}

func (d *description) checkSupport(allowUntested bool) error {
	switch {
	case d.Configuration.Database != "off":
		return fmt.Errorf("%w: it uses the database %q, and Refgate configures DB-less Kong only; set KONG_DATABASE=off", ErrUnsupported, d.Configuration.Database)
	case !d.isTested() && !allowUntested:
		return fmt.Errorf("%w: it is version %s, edition %q, not Kong OSS 3.4 to 3.9, and a push would wipe an Enterprise licence; --allow-untested-kong overrides this", ErrUnsupported, d.Version, d.Edition)
	}
	return nil
}
