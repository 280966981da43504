package walk

import "slices"

// strongComponents numbers the strongly connected components of a graph, by Kosaraju's algorithm.
// A step never leads to a component with a lower number.
func strongComponents(nodes []room) (component []int, count int) {
	component = slices.Repeat([]int{-1}, len(nodes))
	var queue []int
	for _, root := range slices.Backward(postorder(nodes)) {
		if component[root] >= 0 {
			continue
		}
		component[root] = count
		queue = append(queue[:0], root)
		for i := 0; i < len(queue); i++ {
			for _, before := range nodes[queue[i]].in {
				if component[before] < 0 {
					component[before] = count
					queue = append(queue, before)
				}
			}
		}
		count++
	}
	return component, count
}

// postorder returns the nodes in the order in which a depth-first search leaves them.
func postorder(nodes []room) []int {
	var order, stack []int
	tried := make([]int, len(nodes)) // how many steps from each node have been followed
	seen := make([]bool, len(nodes))
	for root := range nodes {
		if !seen[root] {
			seen[root] = true
			stack = append(stack, root)
		}
		for len(stack) > 0 {
			top := stack[len(stack)-1]
			if tried[top] == len(nodes[top].out) {
				order = append(order, top)
				stack = stack[:len(stack)-1]
				continue
			}
			next := nodes[top].out[tried[top]]
			tried[top]++
			if !seen[next] {
				seen[next] = true
				stack = append(stack, next)
			}
		}
	}
	return order
}
