// Package gatewayapi holds the rules of the Gateway API specification: which
// listeners are valid, which routes attach to them, what a grant allows, and the
// conditions that follow. It does no I/O and builds no Kong config.
package gatewayapi

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// DefaultControllerName is KIC's, so that existing GatewayClasses keep working.
const DefaultControllerName = "konghq.com/kic-gateway-controller"

// The condition types that several kinds share.
const (
	Accepted     = "Accepted"
	Programmed   = "Programmed"
	ResolvedRefs = "ResolvedRefs"
)

// maxMessage is well within what the CRDs allow.
const maxMessage = 4096

// Statuses is what one fleet has to say of the objects that it serves. The entries
// lack the controller's name and the times, and assume that Kong takes the config.
type Statuses struct {
	Gateways map[object.ID]gatewayv1.GatewayStatus
	Routes   map[object.ID][]gatewayv1.RouteParentStatus
	Policies map[object.ID][]gatewayv1.PolicyAncestorStatus
}

// Fault is why a condition does not hold. A nil Fault means that it does.
type Fault struct {
	Reason, Cause string
}

// Faultf returns a fault with one of the specification's reasons.
func Faultf[R ~string](reason R, format string, args ...any) *Fault {
	return &Fault{Reason: string(reason), Cause: fmt.Sprintf(format, args...)}
}

// And returns a fault with the first reason and both causes. Either may be nil.
func (f *Fault) And(other *Fault) *Fault {
	switch {
	case f == nil:
		return other
	case other == nil || strings.Contains(f.Cause, other.Cause):
		return f
	}
	return &Fault{Reason: f.Reason, Cause: f.Cause + "; " + other.Cause}
}

// Condition returns a condition of obj that is true unless there is a fault.
func Condition(obj metav1.Object, conditionType string, fault *Fault) metav1.Condition {
	c := metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: conditionType, ObservedGeneration: obj.GetGeneration()}
	if fault != nil {
		c.Status, c.Reason, c.Message = metav1.ConditionFalse, fault.Reason, fault.Cause
	}
	if len(c.Message) > maxMessage {
		c.Message = strings.ToValidUTF8(c.Message[:maxMessage], "") + "..."
	}
	return c
}

// despite returns a condition that is true and still has a fault to tell of.
func despite(obj metav1.Object, conditionType string, fault *Fault) metav1.Condition {
	c := Condition(obj, conditionType, fault)
	c.Status = metav1.ConditionTrue
	return c
}
