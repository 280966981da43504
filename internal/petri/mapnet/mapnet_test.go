package mapnet_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/draw/netplot"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func learn(t *testing.T, examples []*tilemap.Map, paper bool) *markov.Model {
	return testkit.Must(markov.Learn(t.Context(), examples, markov.AsDrawn, paper))(t)
}

func randomChain(t *testing.T, seed uint64) *markov.Model {
	return learn(t, []*tilemap.Map{testkit.Random(t, rng.New(seed, "chain", 0), testkit.Grids[seed%6], 7, 6, `..."<`)}, seed/6%2 == 0)
}

func build(t *testing.T, m *markov.Model, width, height int) *mapnet.Net {
	return testkit.Must(mapnet.Build(t.Context(), m, width, height, ""))(t)
}

func pnml(t *testing.T, n *mapnet.Net) string {
	var file bytes.Buffer
	if err := n.Write(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func open(t *testing.T, text string) *mapnet.Net {
	net, _, err := petri.Read(t.Context(), "n.pnml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Must(mapnet.Open("n.pnml", net))(t)
}

func check(t *testing.T, n *mapnet.Net) *mapnet.Structure {
	return testkit.Must(n.Check(t.Context()))(t)
}

func TestTheNetDrawsTheRawChainsMaps(t *testing.T) {
	var chains []*markov.Model
	for seed := range uint64(24) {
		chains = append(chains, randomChain(t, seed))
	}
	for _, set := range []string{"meadow", "dungeon", "island"} {
		chains = append(chains, learn(t, testkit.Must(builtin.Maps(set))(t), true), learn(t, testkit.Must(builtin.Maps(set))(t), false))
	}
	fussy := func(_ context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		return tilemap.Verdict{Playable: slices.Max(m.Tiles()[:m.Width()]) == m.Tiles()[0]}, nil
	}
	for i, chain := range chains {
		width, height := 1+i%4, 1+i%5
		n := open(t, pnml(t, build(t, chain, width, height)))
		model := testkit.Must(generate.ParseModel("", testkit.Must(chain.Encode(""))(t)))(t)
		if s := check(t, n); !s.Sound() || len(n.Places) != 1+width*height*(len(chain.Names)+1) {
			t.Fatalf("chain %d: %d places; %s; %s", i, len(n.Places), s.Invariants, s.Contexts)
		}
		for seed := range uint64(20) {
			want := testkit.Must(
				model.Generate(
					t.Context(),
					generate.Request{
						Width:    width,
						Height:   height,
						Seed:     seed,
						Strategy: generate.StrategyRaw,
						Rules:    []tilemap.Rule{fussy},
					},
				),
			)(
				t,
			)
			got, _, _, err := n.Generate(t.Context(), mapnet.Options{Seed: seed, Steps: 99, Rule: fussy})
			if err != nil || testkit.Rows(t, got) != testkit.Rows(t, want) || got.Grid() != want.Grid() {
				t.Fatalf("chain %d, seed %d: the net's map differs: %v", i, seed, err)
			}
		}
	}
}

// chainOdds sums the chances of every map that the sampler can draw.
func chainOdds(m *markov.Model, n *mapnet.Net) [][]float64 {
	c := canvas.New(n.Spec.Width, n.Spec.Height, canvas.Blank)
	odds := slices.Collect(slices.Chunk(make([]float64, len(n.Cells)*len(m.Names)), len(m.Names)))
	var fill func(i int, chance float64)
	fill = func(i int, chance float64) {
		tiles, weights := m.Sampler(c).Choices(n.Cells[i].X, n.Cells[i].Y, nil)
		total := uint64(0)
		for _, w := range weights {
			total += w
		}
		for j, tile := range tiles {
			own := chance * float64(weights[j]) / float64(total)
			odds[i][tile] += own
			if i+1 < len(n.Cells) {
				c.Set(n.Cells[i].X, n.Cells[i].Y, tile)
				fill(i+1, own)
			}
		}
	}
	fill(0, 1)
	return odds
}

func TestExactOddsEqualTheChains(t *testing.T) {
	for seed := range uint64(12) {
		chain := randomChain(t, seed)
		n := build(t, chain, 3, 3)
		got := slices.Concat(testkit.Must(check(t, n).Exact(t.Context()))(t)...)
		want := slices.Concat(chainOdds(chain, n)...)
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestAShiftMatchesEditingTheWeight(t *testing.T) {
	n := build(t, randomChain(t, 0), 8, 4)
	share := func(n *mapnet.Net, tile int) (sum float64) {
		for _, odds := range testkit.Must(check(t, n).Exact(t.Context()))(t) {
			sum += odds[tile] / 32
		}
		return sum
	}
	for _, shift := range testkit.Must(check(t, n).Sample(t.Context(), 1, 20000, 1.1, nil, func() {}))(t).Shifts[:6] {
		var lines []string
		for line := range strings.Lines(pnml(t, n)) {
			if strings.Contains(line, " "+strings.ReplaceAll(shift.Weight, "<", "&lt;")+"</text>") {
				head, rest, _ := strings.Cut(line, `"weight">`)
				var weight float64
				testkit.Must(fmt.Sscanf(rest, "%g<", &weight))(t)
				line = fmt.Sprintf(`%s"weight">%.1f%s`, head, 1.1*weight, strings.TrimLeft(rest, "0123456789"))
			}
			lines = append(lines, line)
		}
		got := shift.Shares[shift.Most()]
		want := share(open(t, strings.Join(lines, "")), shift.Most()) - share(n, shift.Most())
		if math.Abs(got.Change-want) > 2*got.Margin || got.Margin > math.Abs(want)/4 {
			t.Errorf("%s: %+v, but editing it changes the exact share by %v", shift.Weight, got, want)
		}
	}
}

func TestEditsThatBreakTheProofAreFound(t *testing.T) {
	for want, edit := range map[string]func(n *mapnet.Net, last *petri.Transition){
		"breaks the invariant of cell 1,0": func(_ *mapnet.Net, last *petri.Transition) {
			last.Out[len(last.Out)-1].Tokens = 2
		},
		"breaks the invariant of cell 0,1": func(n *mapnet.Net, _ *petri.Transition) {
			n.Transitions[0].Out = nil
		},
		"begins with 2 tokens": func(n *mapnet.Net, _ *petri.Transition) {
			n.Places[0].Tokens = 2
		},
		`cell 1,0 has no transition for the context ns2: below "b", left "b"`: func(_ *mapnet.Net, last *petri.Transition) {
			last.Weight = 0
		},
	} {
		n := build(t, learn(t, []*tilemap.Map{testkit.Text(t, "", "bb bb ab")}, true), 2, 2)
		edit(n, &n.Transitions[len(n.Transitions)-1])
		if s := check(t, n); s.Sound() || !strings.Contains(s.Invariants+s.Contexts, want) {
			t.Errorf("got %q and %q, want %q", s.Invariants, s.Contexts, want)
		}
	}
}

func TestALargeNetIsRefusedWithItsSize(t *testing.T) {
	if _, err := mapnet.Build(
		t.Context(),
		randomChain(t, 0),
		1000,
		1000,
		"",
	); !errors.As(err, new(*tilemap.LimitError)) ||
		!strings.Contains(err.Error(), "4000001 places") {
		t.Errorf("got %v", err)
	}
}

func TestOtherProgramsOpenTheNet(t *testing.T) {
	n := build(t, randomChain(t, 0), 3, 2)
	file := filepath.Join(t.TempDir(), "n.pnml")
	if err := os.WriteFile(file, []byte(pnml(t, n)), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Run("xmllint", func(t *testing.T) {
		testkit.Output(t, "", "xmllint", "--nonet", "--noout", "--relaxng", testkit.Data(t, "pnml-grammar/ptnet.pntd"), file)
	})
	t.Run("pm4js", func(t *testing.T) {
		line, _, _ := strings.Cut(testkit.Node(t, "", "bench", "pm4js", "pm4js.js", file, "1"), "\n")
		var marked []string
		if err := json.Unmarshal([]byte(line), &marked); err != nil || len(marked) != len(n.Cells) {
			t.Fatalf("it ends with %s marked: %v", line, err)
		}
		for _, c := range n.Cells {
			if !slices.ContainsFunc(marked, func(name string) bool { return strings.HasPrefix(name, fmt.Sprint(c, " is ")) }) {
				t.Errorf("cell %v has no tile in %q", c, marked)
			}
		}
	})
	t.Run("dot", func(t *testing.T) {
		if svg := testkit.Output(
			t,
			string(netplot.DOT(n.Net, check(t, n).Cases())),
			"dot",
			"-Tsvg",
		); strings.Count(
			svg,
			`class="cluster"`,
		) != 4 {
			t.Errorf("Graphviz draws %s", svg)
		}
	})
}
