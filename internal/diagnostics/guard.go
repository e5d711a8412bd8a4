package diagnostics

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	authnv1 "k8s.io/api/authentication/v1"
	authzv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authnclient "k8s.io/client-go/kubernetes/typed/authentication/v1"
	authzclient "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
)

const reviewTimeout = 10 * time.Second

// Guard admits the requests whose bearer the API server knows, and allows to get the URL.
// controller-runtime has such a filter, but it links in k8s.io/apiserver and CEL, which cost memory whether it is on or not.
type Guard struct {
	tokens  authnclient.TokenReviewInterface
	access  authzclient.SubjectAccessReviewInterface
	log     logr.Logger
	failing atomic.Bool
}

// NewGuard returns a guard. Its account must be allowed to create TokenReviews and SubjectAccessReviews.
func NewGuard(config *rest.Config, log logr.Logger) (*Guard, error) {
	// Anyone who can reach the port can cause reviews, so they get a rate limit of their own.
	config = rest.CopyConfig(config)
	config.RateLimiter, config.QPS, config.Burst = nil, 10, 20
	authn, err := authnclient.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("creating the client for TokenReviews: %w", err)
	}
	authz, err := authzclient.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("creating the client for SubjectAccessReviews: %w", err)
	}
	return &Guard{tokens: authn.TokenReviews(), access: authz.SubjectAccessReviews(), log: log}, nil
}

// Protect puts the guard in front of a handler. A request that cannot be reviewed is refused.
func (g *Guard) Protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, err := g.review(r)
		if err != nil && !g.failing.Swap(true) {
			g.log.Error(err, "Cannot check who asks for metrics, so nobody gets them: --metrics-access-filter=rbac needs create on tokenreviews and subjectaccessreviews")
		}
		if status != http.StatusOK {
			http.Error(w, http.StatusText(status), status)
			return
		}
		g.failing.Store(false)
		next.ServeHTTP(w, r)
	})
}

func (g *Guard) review(r *http.Request) (status int, err error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return http.StatusUnauthorized, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), reviewTimeout)
	defer cancel()
	identity, err := g.tokens.Create(ctx, &authnv1.TokenReview{Spec: authnv1.TokenReviewSpec{Token: token}}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	}
	if !identity.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	user := identity.Status.User
	question := authzv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authzv1.ExtraValue{},
		NonResourceAttributes: &authzv1.NonResourceAttributes{Path: r.URL.Path, Verb: strings.ToLower(r.Method)},
	}
	for key, values := range user.Extra {
		question.Extra[key] = authzv1.ExtraValue(values)
	}
	answer, err := g.access.Create(ctx, &authzv1.SubjectAccessReview{Spec: question}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, err
	}
	if !answer.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
