package gateway

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
)

// adviseOfAddresses tells a Gateway of each address that it asks for and Kong is not known to have.
func adviseOfAddresses(s Source, owner model.Owner, obj *gatewayv1.Gateway, front []gatewayapi.Front) {
	if len(obj.Spec.Addresses) == 0 {
		return
	}
	known := slices.Clone(s.Fleet.Addresses)
	for _, f := range front {
		known = append(known, f.Service.Spec.ClusterIPs...)
		for _, lb := range f.Service.Status.LoadBalancer.Ingress {
			known = append(known, lb.IP, lb.Hostname)
		}
	}
	// A subcommand may be run without the flags that publish addresses. The status then says what the controller knows.
	if len(known) == 0 {
		for _, address := range obj.Status.Addresses {
			known = append(known, address.Value)
		}
	}
	for i, wanted := range obj.Spec.Addresses {
		if wanted.Value != "" && !slices.Contains(known, wanted.Value) {
			s.In.Report.Advisef(owner, "spec.addresses[%d] has no effect: Refgate cannot assign %s, "+
				"so ask for it in the Service in front of Kong", i, wanted.Value)
		}
	}
}
