package routing

// components returns the strongly connected components of a graph, by Tarjan's algorithm.
// Each comes after all those that it has an edge to. The graph is all that can be reached from the roots.
func components[N comparable](roots []N, edges func(N) []N) (found [][]N) {
	if len(roots) == 1 && len(edges(roots[0])) == 0 {
		return [][]N{roots}
	}
	const done = -1
	var (
		stack []N
		// depth is a node's place on the stack, from 1.
		depth = make(map[N]int, len(roots))
		visit func(N) int
	)
	// visit returns the least depth that can be reached from a node.
	visit = func(n N) int {
		stack = append(stack, n)
		own := len(stack)
		depth[n] = own
		least := own
		for _, next := range edges(n) {
			switch reached := depth[next]; reached {
			case 0:
				least = min(least, visit(next))
			case done:
			default:
				least = min(least, reached)
			}
		}
		if least == own {
			component := append([]N(nil), stack[own-1:]...)
			for _, member := range component {
				depth[member] = done
			}
			stack, found = stack[:own-1], append(found, component)
		}
		return least
	}
	for _, n := range roots {
		if depth[n] == 0 {
			visit(n)
		}
	}
	return found
}
