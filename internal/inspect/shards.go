package inspect

import (
	"context"
	"fmt"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/shard"
)

// watchesOf returns what to list of a cluster. Unlike the controller, it takes in the objects of other shards.
// The reconcilers leave those out all the same, and we can then say that one has the route or needs the Secret in question.
func watchesOf(opts controller.Options) []cluster.Watch {
	watches := controller.Watches(opts)
	for i, watch := range watches {
		if shard.IsFiltered(watch.Kind) {
			watches[i].LabelSelector = ""
		}
	}
	return watches
}

// splitPairs returns a finding for each plugin that is meant for the pairs of a consumer and a route
// or Service, if this shard has only one of the two. The controller cannot tell, since it never sees the other.
func splitPairs(ctx context.Context, s *Inspection) (findings []model.Finding) {
	if !s.input.Options.Shard.IsSet() {
		return nil
	}
	unsharded := *s.input
	unsharded.Options.Shard = shard.Selector{}
	here, anywhere := pluginNamersIn(s.translation.Graph), pluginNamersIn(unsharded.outline(ctx))
	report := func(ours []object.ID, plugin annotations.PluginName, theirs object.ID, effect string) {
		message := fmt.Sprintf("the plugin %s/%s is also named by %s, which is not in this shard; so here it applies %s",
			plugin.Namespace, plugin.Name, theirs, effect)
		for _, id := range ours {
			findings = append(findings, s.finding(id, model.Advice, message))
		}
	}
	for plugin, ours := range here {
		switch all := anywhere[plugin]; {
		case len(ours.consumers) == 0 && len(all.consumers) > 0:
			report(ours.traffic, plugin, all.consumers[0], "to every client, and not just to that consumer")
		case len(ours.traffic) == 0 && len(all.traffic) > 0:
			report(ours.consumers, plugin, all.traffic[0], "to this consumer on every route")
		}
	}
	return findings
}

// pluginNamers are the objects that name one plugin.
type pluginNamers struct{ consumers, traffic []object.ID }

func pluginNamersIn(g *graph.Graph) map[annotations.PluginName]pluginNamers {
	byPlugin := map[annotations.PluginName]pluginNamers{}
	for _, obj := range g.OfKinds(object.Kinds()...) {
		id := object.IDOf(obj)
		for _, plugin := range references.Of(obj).Plugins {
			namers := byPlugin[plugin]
			if id.Kind == object.KongConsumer {
				namers.consumers = append(namers.consumers, id)
			} else {
				namers.traffic = append(namers.traffic, id)
			}
			byPlugin[plugin] = namers
		}
	}
	return byPlugin
}
