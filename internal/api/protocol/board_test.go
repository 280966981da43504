package protocol_test

import "testing"

func TestBoardGivesEachStepOnce(t *testing.T) {
	converse(t, [][2]string{
		{`{"call": "board", "map": {"text": "..\n#.\n"}}`, `{"cells":[[0,0],[1,0],[1,1]],"edges":[[0,1],[1,2]]}`},
		{`{"call": "board", "map": {"text": ".#\n#.\n"}, "grid": "square8"}`, `"edges":[]`}, // no step passes a solid corner
		{`{"call": "board", "graph": {"vertices": 3, "edges": [[2,0],[0,2]]}}`, `{"cells":[[0,0],[1,0],[2,0]],"edges":[[0,2]]}`},
		{`{"call": "board"}`, `there is no board`},
	})
}
