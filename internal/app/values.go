package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/shard"
)

// Choice is a flag that takes one of a few words. The first is the default.
type Choice struct {
	value   *string
	allowed []string
}

// OneOf returns a flag that stores one of the allowed words in value.
func OneOf(value *string, allowed ...string) *Choice {
	*value = allowed[0]
	return &Choice{value, allowed}
}

// Allowed returns the words that the flag takes.
func (c *Choice) Allowed() []string { return c.allowed }

func (c *Choice) String() string { return *c.value }

// Type implements pflag.Value.
func (c *Choice) Type() string { return strings.Join(c.allowed, "|") }

// Set implements pflag.Value.
func (c *Choice) Set(text string) error {
	text = cmp.Or(text, c.allowed[0])
	if !slices.Contains(c.allowed, text) {
		return fmt.Errorf("must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = text
	return nil
}

// NamespacedName is a flag of the form namespace/name. Most name a Service, so that is the kind that Set gives it.
type NamespacedName object.ID

// Type implements pflag.Value.
func (*NamespacedName) Type() string { return "namespace/name" }

func (s *NamespacedName) String() string {
	if s.Name == "" {
		return ""
	}
	return s.Namespace + "/" + s.Name
}

// Set implements pflag.Value.
func (s *NamespacedName) Set(text string) error {
	namespace, name, _ := strings.Cut(text, "/")
	if namespace == "" || name == "" || strings.Contains(name, "/") {
		return errors.New("must be namespace/name")
	}
	*s = NamespacedName{Kind: object.Service, Namespace: namespace, Name: name}
	return nil
}

// labelSelector is a flag for the selector of a shard.
type labelSelector shard.Selector

func (*labelSelector) Type() string { return "selector" }

func (s *labelSelector) String() string { return shard.Selector(*s).String() }

func (s *labelSelector) Set(text string) error {
	parsed, err := shard.Parse(text)
	if err != nil {
		return err
	}
	*s = labelSelector(parsed)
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

// ByteSize returns a flag for a size, written as in a resource limit.
func ByteSize(size *int64) pflag.Value { return (*byteSize)(size) }

// byteSize is a flag for a size, written as in a resource limit.
type byteSize int64

func (*byteSize) Type() string { return "size" }

func (b *byteSize) String() string {
	return resource.NewQuantity(int64(*b), resource.BinarySI).String()
}

func (b *byteSize) Set(text string) error {
	q, err := resource.ParseQuantity(text)
	n := q.Value()
	if err != nil || n < 0 || q.CmpInt64(n) != 0 { // This refuses 32m, which means 0.032 bytes.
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
		item = strings.TrimSpace(item)
		if item == "" {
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
