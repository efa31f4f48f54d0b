"""Weighted matching, in the terms that pairing needs."""

from collections.abc import Mapping

import rustworkx


def cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many disjoint pairs as there can be, at the least total cost. Each pair is in order."""
    if not costs:
        return []
    vertices = sorted({vertex for pair in costs for vertex in pair})
    index = {vertex: position for position, vertex in enumerate(vertices)}
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from([(index[a], index[b], ceiling - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((vertices[min(pair)], vertices[max(pair)]) for pair in found)
