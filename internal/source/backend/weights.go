package backend

import (
	"fmt"
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/model"
)

// Weighted is a port of a Service that has a share of some traffic.
type Weighted struct {
	Service *Service
	Port    corev1.ServicePort
	Weight  int64
}

// OriginsOf returns what it takes to find the targets of some ports again.
func OriginsOf(services []Weighted) []model.Origin {
	origins := make([]model.Origin, len(services))
	for i, s := range services {
		origins[i] = model.Origin{Service: s.Service.Owner.ID, PortName: s.Port.Name, Port: s.Port.Port, Weight: s.Weight}
	}
	return origins
}

// TargetsOf returns the targets that a backend with these origins has now. Their Services must exist.
func (b *Builder) TargetsOf(origins []model.Origin) []model.Target {
	services := make([]Weighted, len(origins))
	for i, o := range origins {
		services[i] = Weighted{Service: b.Service(o.Service), Port: corev1.ServicePort{Name: o.PortName, Port: o.Port}, Weight: o.Weight}
	}
	return b.WeightedTargets(model.Owner{}, services)
}

// maxWeight keeps Kong's balancer small: it has an entry for each unit of weight.
const maxWeight = 1000

// WeightedTargets divides the weight of each Service among its endpoints, for a rule of a route.
func (b *Builder) WeightedTargets(route model.Owner, services []Weighted) []model.Target {
	if len(services) == 1 {
		return b.targets(services[0].Service, services[0].Port)
	}
	key, count := "", 0
	for _, s := range services {
		key += fmt.Sprintln(s.Service.Owner.ID, s.Port.Name, s.Port.Port, s.Weight)
		count += len(b.targets(s.Service, s.Port))
	}
	if _, known := b.targetLists[key]; !known && b.in.Meter.Charge(route, model.Memory(count*model.TargetMemory)) {
		b.targetLists[key] = b.weigh(services)
	}
	return b.targetLists[key]
}

func (b *Builder) weigh(services []Weighted) []model.Target {
	lists, active := make([][]model.Target, len(services)), make([]int64, len(services))
	multiple := int64(1) // Of all the counts of active targets, so that the shares are whole numbers.
	for i, s := range services {
		lists[i] = b.targets(s.Service, s.Port)
		for _, target := range lists[i] {
			if target.Weight == nil {
				active[i]++
			}
		}
		if active[i] > 0 && multiple < math.MaxInt16 {
			multiple *= active[i] / gcd(multiple, active[i])
		}
	}
	shares := map[string]int64{}
	for i, list := range lists {
		for _, target := range list {
			var share int64 // A draining target stays, with none.
			if target.Weight == nil {
				share = max(1, services[i].Weight*multiple/active[i])
			}
			shares[target.Address] += share
		}
	}
	return scaled(shares)
}

// scaled returns targets with the smallest weights that are in proportion to their shares. No share is rounded down to nothing.
func scaled(shares map[string]int64) []model.Target {
	var divisor, largest int64
	for _, share := range shares {
		divisor, largest = gcd(divisor, share), max(largest, share)
	}
	scale := min(1/float64(max(divisor, 1)), maxWeight/float64(max(largest, 1)))
	targets := make([]model.Target, 0, len(shares))
	for _, address := range slices.Sorted(maps.Keys(shares)) {
		weight := max(int(math.Round(float64(shares[address])*scale)), int(min(shares[address], 1)))
		targets = append(targets, model.Target{Address: address, Weight: &weight})
	}
	return targets
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
