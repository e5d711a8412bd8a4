// Package admission is the validating webhook. It gives early notice of what
// translation or Kong would find wrong with an object. It decides nothing that the controller goes by.
package admission

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

const (
	// maxBody has room for two versions of the largest object that the API server takes.
	maxBody = 7 << 20
	// reviewTimeout is well within the 10 seconds that the API server waits by default.
	reviewTimeout = 5 * time.Second
	// maxMessages limits the faults, and the warnings, in one answer.
	maxMessages = 10
)

// NewHandler returns a handler that answers an AdmissionReview, v1 or v1beta1, on any path.
func NewHandler(reviewer *Reviewer) http.Handler {
	return &handler{reviewer: reviewer, turnstile: newTurnstile()}
}

type handler struct {
	reviewer  *Reviewer
	turnstile turnstile
}

// incomingReview is the part of an AdmissionReview that is read. The rest, such as the user's groups, could be of any size.
type incomingReview struct {
	metav1.TypeMeta
	Request *request `json:"request"`
}

type request struct {
	UID         types.UID               `json:"uid"`
	Kind        metav1.GroupVersionKind `json:"kind"`
	SubResource string                  `json:"subResource"`
	Namespace   string                  `json:"namespace"`
	Operation   admissionv1.Operation   `json:"operation"`
	Object      runtime.RawExtension    `json:"object"`
	OldObject   runtime.RawExtension    `json:"oldObject"`
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	leave := h.turnstile.enter(r.Context(), r.ContentLength)
	if leave == nil {
		http.Error(w, "the webhook is busy with other requests", http.StatusTooManyRequests)
		return
	}
	defer leave()
	review, status, err := readReview(w, r)
	if err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	obj, old, err := objectsOf(review.Request, h.reviewer.Options.Shard.Keys())
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var v verdict
	if obj != nil {
		v = h.review(r.Context(), obj, old)
	}
	response := &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: len(v.faults) == 0, Warnings: abridge(v.warnings)}
	if !response.Allowed {
		response.Result = &metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusBadRequest, Reason: metav1.StatusReasonBadRequest,
			Message: fmt.Sprintf("%s: %s", object.IDOf(obj.object), strings.Join(abridge(v.faults), ". ")),
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response}) // The caller may have left.
}

// review judges a write within the limits on memory. old is nil for a new object.
func (h *handler) review(ctx context.Context, obj, old *submission) verdict {
	wasTooLarge := old != nil && old.size.excess() != ""
	if excess := obj.size.excess(); excess != "" {
		return h.reviewer.turnAway(ctx, obj.object, excess, wasTooLarge)
	}
	if obj.size.isLarge() || old != nil && old.size.isLarge() {
		leave := h.turnstile.enterLarge(ctx)
		if leave == nil {
			return h.reviewer.passOver(ctx, obj.object, "the webhook is busy with another large one")
		}
		defer leave()
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	if old == nil {
		return h.reviewer.review(ctx, obj.object, nil)
	}
	v := h.reviewer.review(ctx, obj.object, old.object)
	if wasTooLarge { // Its faults are not known, and must not block the edit that shrinks it.
		return verdict{warnings: append(v.faults, v.warnings...)}
	}
	return v
}

// readReview decodes either version of a review, since they have one shape. No error quotes the body, which may be a Secret.
func readReview(w http.ResponseWriter, r *http.Request) (review incomingReview, status int, err error) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return review, http.StatusMethodNotAllowed, errors.New("an AdmissionReview must be sent by POST")
	}
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return review, http.StatusUnsupportedMediaType, errors.New("an AdmissionReview must be sent as application/json")
	}
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), maxBody)+bytes.MinRead))
	_, err = body.ReadFrom(http.MaxBytesReader(w, r.Body, maxBody))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return review, http.StatusRequestEntityTooLarge, fmt.Errorf("an AdmissionReview must be at most %d bytes", maxBody)
	case err != nil, json.Unmarshal(body.Bytes(), &review) != nil, review.Kind != "AdmissionReview",
		review.APIVersion != "admission.k8s.io/v1" && review.APIVersion != "admission.k8s.io/v1beta1":
		return review, http.StatusBadRequest, errors.New("the body is not an AdmissionReview of admission.k8s.io/v1 or v1beta1")
	case review.Request == nil || review.Request.UID == "":
		return review, http.StatusBadRequest, errors.New("the AdmissionReview has no request with a uid")
	}
	return review, http.StatusOK, nil
}

// objectsOf returns the object to review, which is nil if the request needs none, and on an update its previous version.
// Kong's chart also sends KongIngresses, which are let through.
func objectsOf(req *request, shardLabels []string) (obj, old *submission, err error) {
	kind := object.Kind(req.Kind.Kind)
	if !reviewed[kind] && !advised[kind] || kind.Type().Group != req.Kind.Group || req.SubResource != "" ||
		req.Operation != admissionv1.Create && req.Operation != admissionv1.Update {
		return nil, nil, nil
	}
	decode := func(raw []byte) (*submission, error) {
		s, err := decodeWithinLimits(kind, raw, shardLabels)
		if err != nil {
			return nil, fmt.Errorf("the request does not hold a %s", kind)
		}
		if !kind.Type().ClusterScoped && s.object.GetNamespace() == "" {
			s.object.SetNamespace(req.Namespace)
		}
		return s, nil
	}
	obj, err = decode(req.Object.Raw)
	if err != nil || obj.object.GetDeletionTimestamp() != nil { // Nothing may keep a finalizer from being removed.
		return nil, nil, err
	}
	if req.Operation == admissionv1.Update && len(req.OldObject.Raw) > 0 {
		old, err = decode(req.OldObject.Raw)
	}
	return obj, old, err
}

func abridge(messages []string) []string {
	if len(messages) <= maxMessages {
		return messages
	}
	return append(messages[:maxMessages:maxMessages], fmt.Sprintf("and %d more", len(messages)-maxMessages))
}
