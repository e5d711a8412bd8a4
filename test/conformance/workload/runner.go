// Package workload does what a cluster's controllers and nodes would for the
// conformance suite: it turns Deployments into Ready Pods and Services into
// EndpointSlices, and plays each Pod's container on loopback.
package workload

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
)

const retryInterval = time.Second

// runner is the only writer of its Pods and EndpointSlices, so it remembers them instead of watching them.
type runner struct {
	client  client.Client
	network *sandbox.Network
	pods    map[types.UID][]*pod                     // By Deployment.
	slices  map[types.UID]*discoveryv1.EndpointSlice // By Service.
}

// Run keeps Pods and EndpointSlices in step until ctx ends. Pods get their addresses
// from network. Failures go to report and are retried. A Deployment's edits are not followed.
func Run(ctx context.Context, cluster *sandbox.Cluster, network *sandbox.Network, report func(error)) {
	r := &runner{client: cluster.Client, network: network, pods: map[types.UID][]*pod{}, slices: map[types.UID]*discoveryv1.EndpointSlice{}}
	defer func() {
		for _, p := range r.allPods() {
			p.stop()
		}
	}()

	changed := make(chan struct{}, 1)
	nudge := func(any) {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	factory := informers.NewSharedInformerFactory(cluster.Clientset, 0)
	deployments, services := factory.Apps().V1().Deployments().Informer(), factory.Core().V1().Services().Informer()
	for _, informer := range []cache.SharedInformer{deployments, services} {
		handler := cache.ResourceEventHandlerFuncs{AddFunc: nudge, DeleteFunc: nudge, UpdateFunc: func(_, obj any) { nudge(obj) }}
		if _, err := informer.AddEventHandler(handler); err != nil {
			report(err)
			return
		}
	}
	factory.Start(ctx.Done())
	defer factory.Shutdown()

	var retry <-chan time.Time
	for {
		select {
		case <-changed:
		case <-retry:
		case <-ctx.Done():
			return
		}
		err := errors.Join(r.syncPods(ctx, byUID[*appsv1.Deployment](deployments)), r.syncSlices(ctx, byUID[*corev1.Service](services)))
		if err != nil && ctx.Err() == nil {
			report(err)
			retry = time.After(retryInterval)
		}
	}
}

func byUID[T client.Object](informer cache.SharedInformer) map[types.UID]T {
	objects := map[types.UID]T{}
	for _, item := range informer.GetStore().List() {
		if obj, ok := item.(T); ok {
			objects[obj.GetUID()] = obj
		}
	}
	return objects
}

func (r *runner) allPods() (all []*pod) {
	for _, uid := range slices.Sorted(maps.Keys(r.pods)) {
		all = append(all, r.pods[uid]...)
	}
	return all
}

func (r *runner) syncPods(ctx context.Context, deployments map[types.UID]*appsv1.Deployment) error {
	for uid, pods := range r.pods {
		if deployments[uid] != nil {
			continue
		}
		for _, p := range pods {
			p.stop()
			if err := r.client.Delete(ctx, p.Pod, client.GracePeriodSeconds(0)); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		delete(r.pods, uid)
	}
	for uid, deployment := range deployments {
		for len(r.pods[uid]) < int(ptr.Deref(deployment.Spec.Replicas, 1)) {
			p, err := r.startPod(ctx, deployment)
			if err != nil {
				return fmt.Errorf("a Pod of Deployment %s/%s: %w", deployment.Namespace, deployment.Name, err)
			}
			r.pods[uid] = append(r.pods[uid], p)
		}
	}
	return nil
}

func (r *runner) syncSlices(ctx context.Context, services map[types.UID]*corev1.Service) error {
	for uid, slice := range r.slices {
		if services[uid] == nil {
			if err := r.client.Delete(ctx, slice); client.IgnoreNotFound(err) != nil {
				return err
			}
			delete(r.slices, uid)
		}
	}
	for uid, svc := range services {
		if len(svc.Spec.Selector) == 0 {
			continue
		}
		var err error
		want := r.sliceOf(svc)
		switch have := r.slices[uid]; {
		case have == nil:
			err = r.client.Create(ctx, want)
		case equality.Semantic.DeepEqual(have.Endpoints, want.Endpoints) && equality.Semantic.DeepEqual(have.Ports, want.Ports):
			continue
		default:
			want.ObjectMeta = have.ObjectMeta
			err = r.client.Update(ctx, want)
		}
		if err != nil {
			return fmt.Errorf("the EndpointSlice of Service %s/%s: %w", svc.Namespace, svc.Name, err)
		}
		r.slices[uid] = want
	}
	return nil
}

func (r *runner) sliceOf(svc *corev1.Service) *discoveryv1.EndpointSlice {
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta:  metav1.ObjectMeta{Namespace: svc.Namespace, GenerateName: svc.Name + "-", Labels: map[string]string{discoveryv1.LabelServiceName: svc.Name}},
		AddressType: discoveryv1.AddressTypeIPv4,
	}
	for _, port := range svc.Spec.Ports {
		slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: &port.Name, Protocol: &port.Protocol, AppProtocol: port.AppProtocol, Port: &port.TargetPort.IntVal})
	}
	selector := labels.SelectorFromSet(svc.Spec.Selector)
	for _, p := range r.allPods() {
		if p.Namespace == svc.Namespace && selector.Matches(labels.Set(p.Labels)) {
			slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{Addresses: []string{p.ip}, Conditions: discoveryv1.EndpointConditions{Ready: new(true)}})
		}
	}
	return slice
}
