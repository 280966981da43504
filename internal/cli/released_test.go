package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// commands returns every command, each before those below it.
func commands() iter.Seq[*cobra.Command] {
	return func(yield func(*cobra.Command) bool) {
		list := []*cobra.Command{(&app{stdout: io.Discard, stderr: io.Discard}).rootCommand()}
		for len(list) > 0 && yield(list[0]) {
			list = append(list[0].Commands(), list[1:]...)
		}
	}
}

func TestFlagsAreAsReleased(t *testing.T) {
	lines := []string{}
	for cmd := range commands() {
		for _, name := range append(cmd.Aliases, cmd.Name()) {
			lines = append(lines, strings.TrimSuffix(cmd.CommandPath(), cmd.Name())+name)
		}
		cmd.InitDefaultVersionFlag()
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			line := fmt.Sprintf("%s --%s", cmd.CommandPath(), f.Name)
			lines = append(lines, fmt.Sprintf("%s %s default=%q bare=%q", line, f.Value.Type(), f.DefValue, f.NoOptDefVal))
			if f.Shorthand != "" {
				lines = append(lines, line+" -"+f.Shorthand)
			}
		})
	}
	for name, values := range choices {
		for value := range strings.FieldsSeq(values) {
			lines = append(lines, "--"+name+" "+value)
		}
	}
	testkit.Record(t, "flags.txt", lines)
}

// These runs print every field. The name before the colon is the command's.
const runs = `demo: --seed 1
learn: examples/dungeon --legend examples/dungeon/legend.json --out d.model
generate: d.model --seed 1 --out d
generate: d.model --size 1x1 --seed 1 --out none
generate: examples/arena --legend examples/arena/legend.json --size 7x7 --rule chase --seed 1 --out a
check: d --legend examples/dungeon/legend.json --rule walk missing.txt
generate: d.model --chunk 0,0 --seed 1 --out chunks
generate: examples/village --legend examples/village/legend.json --seed 1 --out v
world: examples/keep --legend examples/keep/legend.json --levels 2x1 --seed 1 --out w/w.world
grow: examples/dungeon/crypt.txt d.model --bottom 8 --overlap 2 --seed 1 --out grown.txt
reroll: d.model --map examples/dungeon/crypt.txt --cells 4,4..12,10 --seed 1 --out rerolled.txt
check: examples/keep --legend examples/keep/legend.json --rule walk
check: examples/keep --legend examples/keep/legend.json --rule walk --world
check: examples/meadow/lake.txt --legend examples/legends/meadow-movement.json --rule platformer
check: ring.txt --rule chase --pursuer 2,2 --evader 1,0 --exit 0,0
solve: ring.txt --pursuer 2,2 --evader 1,0 --exit 0,0
check: pit.txt --rule platformer
check: examples/meadow --legend examples/meadow/legend.json --rule platformer
check: ring.txt --rule chase --pursuers 1
check: ring.txt --rule chase --pursuers 2
render: d --out d.png
legend: d --out d.json
report: examples/dungeon --examples d --legend examples/dungeon/legend.json --out r.html
solve: ring.txt --all --play
solve: ring.txt --pursuer 0,0 --evader 2,2 --method lg
solve: ring.txt --pursuers 2 --method minimax --budget 1
solve: ring.txt --log s.log
report: s.log --out s.html
chase: ring.txt --seed 1
explain move: examples/arena/courtyard.txt --pursuer 0,0 --pursuer 11,2 --evader 6,6 --seed 1
explain tile: d.model examples/dungeon/crypt.txt --at 5,3
compare: --sizes 5 --starts 1 --seed 1
net export: ring.txt --context paper --size 2x2 --out n.pnml
net run: n.pnml --seed 1 --trace
net run: n.pnml --seed 1 --out n.txt
net run: plain.pnml --seed 1
net analyze: n.pnml --rule walk --seed 1
net export: examples/dungeon --context paper --size 24x16 --out wide.pnml
net analyze: wide.pnml --rule walk --samples 50 --seed 1
net analyze: plain.pnml
net draw: --out cases.svg`

func TestJSONIsAsReleased(t *testing.T) {
	var fields []string
	dir := folder(t, map[string]string{
		"ring.txt": "...\n.#.\n...\n",
		"pit.txt":  "..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n#####\n",
		"plain.pnml": `<pnml><net id="n"><place id="p"><initialMarking><text>1</text></initialMarking></place>` +
			`<place id="q"/><transition id="t"/><arc id="a" source="q" target="t"/></net></pnml>`,
	})
	for line := range strings.Lines(runs) {
		name, args, _ := strings.Cut(strings.TrimSpace(line), ":")
		out, _ := shell(t, dir, "quarry "+name+args+" --json")
		for in := json.NewDecoder(strings.NewReader(out)); in.More(); {
			var v any
			if err := in.Decode(&v); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			fields = shapes(fields, name+" ", v)
		}
	}
	testkit.Record(t, "json.txt", fields)
}

// shapes appends the path and the kind of each value in some JSON.
func shapes(list []string, path string, v any) []string {
	switch v := v.(type) {
	case map[string]any:
		for key, inner := range v {
			if strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") != "" || len(key) == 1 || strings.HasSuffix(path, "bounds") {
				key = "*" // it is a tile or a place, and not a field
			}
			list = shapes(list, path+"."+key, inner)
		}
	case []any:
		for _, inner := range v {
			list = shapes(list, path+"[]", inner)
		}
		return append(list, path+" list")
	case nil:
	default:
		return append(list, fmt.Sprintf("%s %T", path, v))
	}
	return list
}
