"""The cheapest way to pair people, by rustworkx's blossom algorithm."""

from collections.abc import Mapping

Pair = tuple[int, int]
# A lot below this is added to each cost, so that chance settles what the scores leave open.
LOTS = 1000


def cheapest(size: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of these pairs of 0 to `size` - 1 as can be had at once, and among such sets the cheapest."""
    import rustworkx  # it brings numpy, which would slow every start

    graph, top = rustworkx.PyGraph[None, int](), max(costs.values(), default=0) + 1
    graph.add_nodes_from([None] * size)
    graph.add_edges_from([(one, other, top - cost) for (one, other), cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
