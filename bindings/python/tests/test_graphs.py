import networkx as nx
import numpy as np
import pytest

import quarry


@pytest.mark.parametrize(
    ("graph", "pursuers"),
    [(nx.path_graph("abcde"), 1), (nx.cycle_graph(5), 2), (nx.grid_2d_graph(4, 4), 2), (nx.petersen_graph(), 3)],
)
def test_cop_numbers_match_the_theorems(graph: nx.Graph, pursuers: int) -> None:
    solution = quarry.solve(graph)
    assert solution.pursuers == pursuers
    assert all(start in graph for start in solution.pursuer_starts)


def test_a_match_speaks_of_the_graphs_own_nodes() -> None:
    graph = nx.MultiGraph([("hall", (1, 2)), ((1, 2), 0), ((1, 2), 0), (0, "vault"), (0, 0)])
    match = quarry.match(graph, pursuer="hall", evader=[quarry.Piece("vault")])
    assert match.view().own[0].moves == ["hall", (1, 2)]
    assert match.move((1, 2)).pursuers[0].at == (1, 2)
    match.edit(quarry.Edit("add", side="pursuers", as_=quarry.Piece(0)))
    assert [piece.at for piece in match.state.pursuers] == [(1, 2), 0]
    with pytest.raises(ValueError, match="no node 'attic'"):
        match.move(["attic"])


def test_a_map_is_the_graph_that_networkx_makes_of_it() -> None:
    walls = np.random.default_rng(1).random((7, 9)) < 0.3
    expected = nx.grid_2d_graph(9, 7)
    expected.remove_nodes_from((x, y) for y, x in np.argwhere(walls))
    assert nx.utils.graphs_equal(quarry.board(walls).to_networkx(), expected)


def test_graph6_is_read_as_networkx_reads_it() -> None:
    text = nx.to_graph6_bytes(nx.petersen_graph()).decode()
    graph = quarry.board(quarry.Graph(text=text)).to_networkx()
    assert set(map(frozenset, graph.edges)) == set(map(frozenset, nx.petersen_graph().edges))


def test_a_directed_graph_is_refused() -> None:
    with pytest.raises(ValueError, match="undirected"):
        quarry.solve(nx.DiGraph([(0, 1)]))
