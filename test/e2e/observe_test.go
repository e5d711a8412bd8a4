package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
)

// equal checks a value that is read anew each time.
func equal[T comparable](what string, want T, get func() (T, error)) check {
	return func() error {
		got, err := get()
		if err == nil && got != want {
			err = fmt.Errorf("%s is %v, want %v", what, got, want)
		}
		return err
	}
}

// atLeast checks a count that is read anew each time.
func atLeast[T int | int64 | float64](what string, want T, get func() T) check {
	return func() error {
		if got := get(); got < want {
			return fmt.Errorf("%s is %v, want at least %v", what, got, want)
		}
		return nil
	}
}

// scrape sums a metric's series that have the labels, written name=value.
func (e *env) scrape(name string, labels ...string) (float64, error) {
	metrics, err := e.controller.Metrics(e.t.Context())
	if err != nil {
		return 0, err
	}
	sum, found := metrics.Sum(name, labels...)
	if !found {
		return 0, fmt.Errorf("there is no metric %s%v", name, labels)
	}
	return sum, nil
}

func (e *env) metric(name string, want float64, labels ...string) check {
	return equal(fmt.Sprint(name, labels), want, func() (float64, error) { return e.scrape(name, labels...) })
}

// holds checks how many referenced Secrets and ConfigMaps the controller has in memory.
func (e *env) holds(objects float64) check { return e.metric("refgate_held_objects", objects) }

// holdsNothing checks that no reference and no referenced object is left.
func (e *env) holdsNothing() check {
	return all(e.holds(0), e.metric("refgate_held_bytes", 0), e.metric("refgate_references", 0))
}

// logged checks that the controller's log has a line with all the patterns.
func (e *env) logged(patterns ...string) check {
	return func() error {
		for line := range strings.Lines(e.controller.Log()) {
			if e.matches(line, patterns) {
				return nil
			}
		}
		return fmt.Errorf("no log line matches %q", patterns)
	}
}

// matches reports whether text matches all the regular expressions.
func (e *env) matches(text string, patterns []string) bool {
	return !slices.ContainsFunc(patterns, func(pattern string) bool {
		return !regexp.MustCompile(e.expand(pattern)).MatchString(text)
	})
}

// events returns the Events about the env's objects. Those about a
// cluster-scoped object are in another namespace, and known by its name.
func (e *env) events() ([]corev1.Event, error) {
	var own, clusterScoped corev1.EventList
	err := errors.Join(
		e.cluster.Client.List(e.t.Context(), &own, client.InNamespace(e.ns)),
		e.cluster.Client.List(e.t.Context(), &clusterScoped, client.MatchingFields{"involvedObject.namespace": ""}),
	)
	return append(own.Items, slices.DeleteFunc(clusterScoped.Items, func(event corev1.Event) bool {
		return !strings.HasPrefix(event.InvolvedObject.Name, e.ns)
	})...), err
}

// warnings returns "reason: message" for the Warning Events about an object, written Kind/name.
func (e *env) warnings(object string) ([]string, error) {
	events, err := e.events()
	var warnings []string
	for _, event := range events {
		about := event.InvolvedObject
		if event.Type == corev1.EventTypeWarning && about.Kind+"/"+about.Name == e.expand(object) {
			warnings = append(warnings, event.Reason+": "+event.Message)
		}
	}
	return warnings, err
}

// warned checks that one Warning about an object, written Kind/name, matches all the patterns.
func (e *env) warned(object string, patterns ...string) check {
	patterns = append([]string{"^KongConfiguration(Translation|Apply)Failed: "}, patterns...)
	return func() error {
		warnings, err := e.warnings(object)
		if err == nil && !slices.ContainsFunc(warnings, func(text string) bool { return e.matches(text, patterns) }) {
			err = fmt.Errorf("no Warning on %s matches %q; it has %q", object, patterns, warnings)
		}
		return err
	}
}

func (e *env) notWarned(object string) check {
	return equal("the Warnings on "+object, "", func() (string, error) {
		warnings, err := e.warnings(object)
		return strings.Join(warnings, "; "), err
	})
}

// read decodes the live state of the first object in manifest.
func (e *env) read(manifest string, into any) error {
	objects, err := sandbox.Decode(e.expand(manifest))
	if err != nil {
		return err
	}
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(objects[0].GroupVersionKind())
	key := client.ObjectKey{Namespace: e.ns, Name: objects[0].GetName()}
	if err := e.cluster.Client.Get(e.t.Context(), key, live); err != nil {
		return err
	}
	text, err := live.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// programmed checks the Programmed condition of the object in manifest: its
// status, that it is current, and that its message matches the patterns.
func (e *env) programmed(manifest string, want metav1.ConditionStatus, patterns ...string) check {
	return func() error {
		var obj struct {
			Metadata metav1.ObjectMeta
			Status   struct{ Conditions []metav1.Condition }
		}
		if err := e.read(manifest, &obj); err != nil {
			return err
		}
		got := meta.FindStatusCondition(obj.Status.Conditions, "Programmed")
		if got == nil || got.Status != want || got.ObservedGeneration != obj.Metadata.Generation || !e.matches(got.Message, patterns) {
			return fmt.Errorf("%s (generation %d) has %+v, want %s with %q", obj.Metadata.Name, obj.Metadata.Generation, got, want, patterns)
		}
		return nil
	}
}

// published checks the addresses in an Ingress's status, in any order.
func (e *env) published(name string, want ...string) check {
	return equal("the status of Ingress "+name, fmt.Sprint(slices.Sorted(slices.Values(want))), func() (string, error) {
		var live networkingv1.Ingress
		err := e.cluster.Client.Get(e.t.Context(), client.ObjectKey{Namespace: e.ns, Name: name}, &live)
		var got []string
		for _, address := range live.Status.LoadBalancer.Ingress {
			got = append(got, address.IP+address.Hostname)
		}
		slices.Sort(got)
		return fmt.Sprint(got), err
	})
}

// configHas checks whether the gateway's config contains text.
func (e *env) configHas(text string, want bool) check {
	quoted := inline(e.expand(text))
	return equal(fmt.Sprintf("whether the config has %.60s", quoted), want, func() (bool, error) {
		return strings.Contains(string(e.kong.Config()), quoted[1:len(quoted)-1]), nil
	})
}

// configHasCert checks whether the gateway's config contains a certificate.
func (e *env) configHasCert(pair *sandbox.KeyPair, want bool) check {
	return e.configHas(strings.TrimSpace(pair.CertPEM), want)
}
