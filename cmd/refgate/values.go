package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/refgate/refgate/internal/object"
)

// choice is a flag that takes one of a few words. The first is the default.
type choice struct {
	value   *string
	allowed []string
}

func oneOf(value *string, allowed ...string) *choice {
	*value = allowed[0]
	return &choice{value, allowed}
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(text string) error {
	if text = cmp.Or(text, c.allowed[0]); !slices.Contains(c.allowed, text) {
		return fmt.Errorf("must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = text
	return nil
}

// serviceName is a flag that names a Service.
type serviceName object.ID

func (*serviceName) Type() string { return "namespace/name" }

func (s *serviceName) String() string {
	if s.Name == "" {
		return ""
	}
	return s.Namespace + "/" + s.Name
}

func (s *serviceName) Set(text string) error {
	namespace, name, _ := strings.Cut(text, "/")
	if namespace == "" || name == "" || strings.Contains(name, "/") {
		return errors.New("must be namespace/name")
	}
	*s = serviceName{Kind: object.Service, Namespace: namespace, Name: name}
	return nil
}

// seconds is a flag for a duration that KIC takes as a number.
type seconds time.Duration

func (*seconds) Type() string { return "seconds" }

func (s *seconds) String() string {
	return strconv.FormatFloat(time.Duration(*s).Seconds(), 'f', -1, 64)
}

func (s *seconds) Set(text string) error {
	d, err := time.ParseDuration(text + "s")
	if _, notNumber := strconv.ParseFloat(text, 64); err != nil || notNumber != nil || d < 0 {
		return errors.New("must be a number of seconds, such as 3 or 0.5")
	}
	*s = seconds(d)
	return nil
}

// byteSize is a flag for a size, written as in a resource limit.
type byteSize int64

func (*byteSize) Type() string { return "size" }

func (b *byteSize) String() string {
	return resource.NewQuantity(int64(*b), resource.BinarySI).String()
}

func (b *byteSize) Set(text string) error {
	q, err := resource.ParseQuantity(text)
	n := q.Value()
	if err != nil || n < 0 || q.CmpInt64(n) != 0 { // 32m is 0.032 bytes.
		return errors.New("must be a size such as 32Mi")
	}
	*b = byteSize(n)
	return nil
}

// featureGates is a flag of the form A=true,B=false.
type featureGates map[string]bool

func (featureGates) Type() string   { return "Name=bool,..." }
func (featureGates) String() string { return "" }

func (g featureGates) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		name, value, _ := strings.Cut(item, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(value))
		if err != nil {
			return fmt.Errorf("%q must be Name=true or Name=false", item)
		}
		g[strings.TrimSpace(name)] = on
	}
	return nil
}
