package status

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/model"
)

const (
	// These two reasons and the source are KIC's, since people alert on them.
	reasonTranslationFailed = "KongConfigurationTranslationFailed"
	reasonApplyFailed       = "KongConfigurationApplyFailed"
	eventSource             = "kong-client"

	reasonCleared = "KongConfigurationWarningCleared"
)

// writeEvent creates an Event. If it exists already, it is renewed or left as it is.
func (e *Events) writeEvent(ctx context.Context, event *corev1.Event, renew bool) error {
	events := e.client.Events(event.Namespace)
	_, err := events.Create(ctx, event, metav1.CreateOptions{})
	switch {
	case apierrors.IsAlreadyExists(err) && renew:
		patch, err := json.Marshal(struct {
			LastTimestamp metav1.Time `json:"lastTimestamp"`
			Message       string      `json:"message"`
		}{event.LastTimestamp, event.Message})
		if err != nil {
			return err
		}
		_, err = events.Patch(ctx, event.Name, types.MergePatchType, patch, metav1.PatchOptions{})
		return err
	case apierrors.IsAlreadyExists(err), apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return nil
	}
	return err
}

// writeCleared adds a Normal Event that quotes a Warning. A Warning that has expired, or was never written, needs none.
func (e *Events) writeCleared(ctx context.Context, key warningKey, othersRemain bool) error {
	// The answer to an empty patch has the Warning's message, which the record lacks. It changes nothing.
	event := newEvent(key)
	warning, err := e.client.Events(event.Namespace).Patch(ctx, event.Name, types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}

	// Installs that share an object share its Warnings, and each can speak only for itself.
	ownKey := warningKey{id: key.id, uid: key.uid, digest: digest(key.digest + e.install.name())}
	event = newEvent(ownKey)
	remark := ""
	if othersRemain {
		remark = ", but other warnings do"
	}
	message := fmt.Sprintf("No longer applies to %s%s: %s", e.install.scope(), remark, warning.Message)
	event.Type, event.Reason, event.Message = corev1.EventTypeNormal, reasonCleared, shorten(message, 1024)
	return e.writeEvent(ctx, event, true)
}

// eventFor returns the Warning Event of a finding.
func eventFor(f model.Finding) *corev1.Event {
	event := newEvent(keyOf(f))
	event.Type, event.Reason, event.Message = corev1.EventTypeWarning, reasonTranslationFailed, shorten(f.Message, 1024)
	if f.Severity == model.Refused {
		event.Reason = reasonApplyFailed
	}
	return event
}

// newEvent returns an Event that has no type, reason or message yet.
func newEvent(key warningKey) *corev1.Event {
	id, namespace := key.id, key.id.Namespace
	if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	name := strings.TrimRight(id.Name[:min(len(id.Name), 200)], ".-") + "." + key.digest
	now := metav1.Now()
	return &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: id.Kind.Type().APIVersion(),
			Kind:       string(id.Kind),
			Namespace:  id.Namespace,
			Name:       id.Name,
			UID:        key.uid,
		},
		Source:         corev1.EventSource{Component: eventSource},
		FirstTimestamp: now,
		LastTimestamp:  now,
		Count:          1,
	}
}
