package petri_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

func randomNet(r *rng.Stream, places, transitions int) *petri.Net {
	n := &petri.Net{Name: `a <net> & "more"`}
	for p := range places {
		n.Places = append(
			n.Places,
			petri.Place{Node: petri.Node{ID: fmt.Sprint("p", p), Name: fmt.Sprint("é<", p), X: int32(p)}, Tokens: int64(r.Intn(3))},
		)
	}
	arcs := func() (list []petri.Arc) {
		for p := range places {
			if r.Intn(places) < 2 {
				list = append(list, petri.Arc{Place: int32(p), Tokens: int32(1 + r.Intn(4)/3)})
			}
		}
		return list
	}
	for t := range transitions {
		n.Transitions = append(
			n.Transitions,
			petri.Transition{Node: petri.Node{ID: fmt.Sprint("t", t), Name: "t"}, Weight: uint64(r.Intn(9)), In: arcs(), Out: arcs()},
		)
	}
	return n
}

// The token game, as its definition states it.

func first(n *petri.Net) (marking []int64) {
	for _, p := range n.Places {
		marking = append(marking, p.Tokens)
	}
	return marking
}

func enabled(n *petri.Net, marking []int64) (list []int32, weights []uint64) {
	for i, t := range n.Transitions {
		if t.Weight > 0 && !slices.ContainsFunc(t.In, func(a petri.Arc) bool { return marking[a.Place] < int64(a.Tokens) }) {
			list = append(list, int32(i))
			weights = append(weights, t.Weight)
		}
	}
	return list, weights
}

func fire(t petri.Transition, marking []int64) []int64 {
	marking = slices.Clone(marking)
	for _, a := range t.In {
		marking[a.Place] -= int64(a.Tokens)
	}
	for _, a := range t.Out {
		marking[a.Place] += int64(a.Tokens)
	}
	return marking
}

func TestARunMatchesTheDefinition(t *testing.T) {
	for seed := range uint64(120) {
		r := rng.New(seed, "net", 0)
		n := randomNet(r, 2+r.Intn(20), []int{0, 5, 70, 5000}[seed%4])
		run := petri.NewRun(n)
		own := *r
		plain := *r
		for range 2 {
			marking := first(n)
			for step := range 40 {
				list, weights := enabled(n, marking)
				if !slices.Equal(run.Enabled(nil), list) || !slices.Equal(run.Marking, marking) || run.Dead() != (len(list) == 0) {
					t.Fatalf("seed %d: step %d has %v enabled, want %v", seed, step, run.Enabled(nil), list)
				} else if run.Dead() {
					break
				}
				run.Fire(run.Choose(&own))
				marking = fire(n.Transitions[list[plain.Pick(weights)]], marking)
			}
			run.Reset()
		}
	}
}

func TestExploreMatchesAPlainSearch(t *testing.T) {
	const most = 3000
	kinds := map[bool]int{}
	for seed := range uint64(300) {
		r := rng.New(seed, "reach", 0)
		n := randomNet(r, 2+r.Intn(3), 1+r.Intn(3))
		queue := [][]int64{first(n)}
		seen := map[string]bool{fmt.Sprint(first(n)): true}
		dead := 0
		bounds := first(n)
		for ; len(queue) > 0 && len(seen) < most; queue = queue[1:] {
			list, _ := enabled(n, queue[0])
			for _, i := range list {
				if next := fire(n.Transitions[i], queue[0]); !seen[fmt.Sprint(next)] {
					seen[fmt.Sprint(next)] = true
					queue = append(queue, next)
				}
			}
			for p, tokens := range queue[0] {
				bounds[p] = max(bounds[p], tokens)
			}
			dead += 1 - min(1, len(list))
		}
		got := testkit.Must(petri.Explore(t.Context(), n, 100*most))(t)
		kinds[got.Infinite]++
		if !got.Complete || got.Infinite != (len(queue) > 0) || !got.Infinite && (got.Markings != len(seen) || got.Dead != dead) {
			t.Fatalf("seed %d: %+v, want %d markings and %d dead", seed, got, len(seen), dead)
		}
		for p, bound := range got.Bounds {
			if bound != bounds[p] && (bound != petri.Unbounded || bounds[p] < 4) {
				t.Fatalf("seed %d: the bounds are %v, and a plain search reaches %v", seed, got.Bounds, bounds)
			}
		}
	}
	if len(kinds) < 2 {
		t.Errorf("only nets that are %v were tried", slices.Collect(maps.Keys(kinds)))
	}
}

func read(t testing.TB, text string) (*petri.Net, error) {
	n, _, err := petri.Read(t.Context(), "n.pnml", strings.NewReader(text))
	return n, err
}

func write(t testing.TB, n *petri.Net) string {
	var file bytes.Buffer
	if err := n.Write(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAWrittenNetIsReadBack(t *testing.T) {
	for seed := range uint64(50) {
		n := randomNet(rng.New(seed, "file", 0), 5, 6)
		if again := testkit.Must(read(t, write(t, n)))(t); !reflect.DeepEqual(again, n) {
			t.Fatalf("seed %d: wrote %+v and read %+v", seed, n, again)
		}
	}
}

const pipeNet = "<?xml version='1.0' encoding='iso-8859-1'?>\r\n<pnml><net id='N' type='P/T net'><token id='Default'/>" + `
<place id="P0"><name><value>caf` + "\xe9" + `</value></name>` +
	`<initialMarking><value>Default,3</value></initialMarking><capacity><value>0</value></capacity></place>
<place id="P1"/>
<transition id="T0"><rate><value>0.25</value></rate></transition>
<transition id="T1"><rate><value>1.5</value></rate></transition>
<arc id="P0 to T0" source="P0" target="T0"><inscription><value>Default,2</value></inscription><type value="normal"/></arc>
<arc id="T0 to P1" source="T0" target="P1"/>
</net></pnml>`

const pagedNet = `<pnml><net id="n"><page id="g"><arc id="a" source="r" target="T0"/><arc id="b" source="P0" target="T0"/>
<page id="h"><referencePlace id="r" ref="s"/><referencePlace id="s" ref="P0"/>` +
	`<place id="P0"><name><text>café</text></name><initialMarking><text> 3 </text></initialMarking></place></page></page>
<page id="i"><place id="P1"/><transition id="T0">` +
	`<toolspecific tool="StochasticPetriNet" version="0.2"><property key="weight">2.5e-1</property></toolspecific></transition>
<transition id="T1"><toolspecific tool="StochasticPetriNet" version="0.2"><property key="weight">1.5</property></toolspecific>` +
	`</transition><arc id="c" source="T0" target="P1"/></page>
<finalmarkings><marking><place idref="P1"><text>1</text></place></marking></finalmarkings></net></pnml>`

func TestOtherToolsFiles(t *testing.T) {
	const want = "[{{P0 café 0 0} 3} {{P1  0 0} 0}] [{{T0  0 0} 25 [{0 2}] [{1 1}]} {{T1  0 0} 150 [] []}]"
	for _, text := range []string{
		pipeNet,
		pagedNet,
		strings.Replace(pipeNet, "Default,3", "Default,3,Red,0", 1),
		strings.NewReplacer("pnml>", "PNML>", "transition", "Transition", " id=", " ID=", `"weight"`, `"Weight"`).Replace(pagedNet),
		`<pnml><net><place id="P0" InitialMarking="3"><name>café</name></place><place id="P1"/>
		<transition id="T0" rate="0.25"/><transition id="T1" Weight="1.5"/>
		<arc source="P0" target="T0" weight="2"/><arc source="T0" target="P1"/></net></pnml>`,
		strings.Replace(pipeNet, "<value>Default,3</value>", "<token><value>3</value></token>", 1),
	} {
		if n := testkit.Must(read(t, text))(t); fmt.Sprint(n.Places, n.Transitions) != want {
			t.Errorf("got %v %v, want %s", n.Places, n.Transitions, want)
		}
	}
}

func TestADelayGetsAWarning(t *testing.T) {
	text := strings.Replace(
		pagedNet,
		`<property key="weight">1.5`,
		`<property key="distributionParameters">9</property><property key="weight">1.5`,
		1,
	)
	_, warnings, err := petri.Read(t.Context(), "n.pnml", strings.NewReader(text))
	if err != nil || !strings.Contains(fmt.Sprint(warnings), `n.pnml:4: transition "T1" has a delay`) {
		t.Errorf("got %v and %v", warnings, err)
	}
}

func TestFaultsNameTheirLines(t *testing.T) {
	for want, edit := range map[string][2]string{
		`:8: an arc dangles: "P9"`:                  {`target="P1"`, `target="P9"`},
		`:4: the id "P0" is repeated`:               {`<place id="P1"`, `<place id="P0"`},
		`:8: arc "x" is of the type "inhibitor"`:    {`target="P1"`, `target="P1"/><arc id="x" Type="inhibitor"`},
		`:4: place "P1" has a capacity`:             {`<place id="P1"`, `<place id="P1" Capacity="1"`},
		`:8: an arc joins two places`:               {`source="T0"`, `source="P0"`},
		`:5: transition "T0" has the weight "-1"`:   {"0.25", "-1"},
		`:7: arc "P0 to T0" is of the type "inhibi`: {"normal", "inhibitor"},
		`:3: place "P0" has the initialMarking`:     {"Default,3", "Default,three"},
		`:3: the net has tokens of two colours`:     {"Default,3", "Default,3,Red,1"},
		`:7: the net has tokens of two colours`:     {"Default,2", "Red,2"},
		`:7: arc "P0 to T0" has coloured tokens`:    {`<type value="normal"/>`, "<hlinscription><text>x</text></hlinscription>"},
		`:7: arc "P0 to T0" is of the type "reset`:  {`<type value="normal"/>`, `<toolspecific><arcType>reset</arcType></toolspecific>`},
		`:4: <module> holds nodes`:                  {`<place id="P1"/>`, `<module><place id="P1"/></module>`},
		`:3: place "P0" has a capacity`:             {"<value>0<", "<value>2<"},
		`:9: the XML ends`:                          {"</pnml>", ""},
		`:1: this is not PNML`:                      {"<pnml>", "<svg>"},
	} {
		_, err := read(t, strings.Replace(pipeNet, edit[0], edit[1], 1))
		if !errors.As(err, new(*tilemap.InputError)) || !strings.Contains(err.Error(), "n.pnml"+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAGuardIsRefusedInAnySpelling(t *testing.T) {
	for guard, refused := range map[string]bool{
		` guard="(1 &gt; 2)">`: true,
		` Condition="x">`:      true,
		`><condition><structure><equality/></structure></condition>`:                  true,
		`><GUARD><value>x</value></GUARD>`:                                            true,
		`><toolspecific tool="T"><transitionGuard>x</transitionGuard></toolspecific>`: true,
		`><toolspecific tool="T"><property key="guard">x</property></toolspecific>`:   true,
		` guard="true">`:                   false,
		`><guard><text/></guard>`:          false,
		`><name><text>guard</text></name>`: false,
	} {
		_, err := read(t, strings.Replace(pipeNet, `<transition id="T0">`, `<transition id="T0"`+guard, 1))
		if refused != (err != nil) || refused && !strings.Contains(err.Error(), `:5: transition "T0" has a guard`) {
			t.Errorf("%s: got %v", guard, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(pipeNet)
	f.Add(pagedNet)
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := read(t, text); err == nil {
			run := petri.NewRun(n)
			testkit.Must(run.Play(t.Context(), rng.New(0, "", 0), 50, nil))(t)
			if slices.Min(append(run.Marking, 0)) < 0 {
				t.Errorf("the marking is %v", run.Marking)
			}
		}
	})
}
