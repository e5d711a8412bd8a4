package admission_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/admission"
)

func review(version, group, kind, operation, object string) string {
	return fmt.Sprintf(`{"apiVersion": "admission.k8s.io/%s", "kind": "AdmissionReview",
		"request": {"uid": "7", "kind": {"group": %q, "kind": %q}, "operation": %q, "object": %s}}`, version, group, kind, operation, object)
}

// None of these requests gets as far as a review, so the reviewer has nothing to work with.
func send(method, contentType, body string) *httptest.ResponseRecorder {
	req, answer := httptest.NewRequest(method, "/any/path", strings.NewReader(body)), httptest.NewRecorder()
	req.Header.Set("Content-Type", contentType)
	admission.NewHandler(&admission.Reviewer{}).ServeHTTP(answer, req)
	return answer
}

func TestMalformedRequestsGetA4xxThatQuotesNothing(t *testing.T) {
	valid := review("v1", "", "Service", "CREATE", "{}")
	assert.Equal(t, http.StatusMethodNotAllowed, send(http.MethodGet, "application/json", valid).Code)
	assert.Equal(t, http.StatusUnsupportedMediaType, send(http.MethodPost, "text/plain", valid).Code)
	assert.Equal(t, http.StatusRequestEntityTooLarge, send(http.MethodPost, "application/json", valid+strings.Repeat(" ", 8<<20)).Code)
	for _, body := range []string{
		"", "hunter2", "null", "[]", valid + "hunter2",
		`{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview"}`,
		strings.Replace(valid, `"7"`, `""`, 1),
		review("v2", "", "Service", "CREATE", "{}"),
		review("v1", "", "Secret", "CREATE", "null"),
		review("v1", "", "Secret", "CREATE", `{"data": {"key": "hunter2!"}}`),
		review("v1", "", "Secret", "UPDATE", `{}, "oldObject": {"data": "hunter2"}`),
	} {
		answer := send(http.MethodPost, "application/json", body)
		assert.Equal(t, http.StatusBadRequest, answer.Code, body)
		assert.NotContains(t, answer.Body.String(), "hunter2")
	}
}

func TestWhatIsNotReviewedIsAllowedInTheVersionThatWasAsked(t *testing.T) {
	for _, version := range []string{"v1", "v1beta1"} {
		for _, body := range []string{
			review(version, "configuration.konghq.com", "KongIngress", "CREATE", "{}"),
			review(version, "example.com", "Ingress", "CREATE", "{}"),
			review(version, "", "Secret", "DELETE", "null"),
			review(version, "configuration.konghq.com", "KongPlugin", "UPDATE", `{"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}`),
		} {
			want := fmt.Sprintf(`{"apiVersion": "admission.k8s.io/%s", "kind": "AdmissionReview", "response": {"uid": "7", "allowed": true}}`, version)
			assert.JSONEq(t, want, send(http.MethodPost, "application/json; charset=utf-8", body).Body.String())
		}
	}
}
