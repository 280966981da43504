package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

type netRunFlags struct {
	rules         ruleFlags
	out           string
	steps, budget int
	trace         bool
}

func (a *app) netRunCommand() *cobra.Command {
	var f netRunFlags
	cmd := &cobra.Command{
		Use:   "run NET.pnml [--out MAP]",
		Short: "Fire a place/transition net until it is dead",
		Long: `Fire any place/transition net until it is dead, and print its last marking. For a net
from export, give the map: the same as generate --raw does for the seed.`,
		Example: "  quarry net run dungeon.pnml --seed 1 --rule walk --out dungeon.txt\n  quarry net run dungeon.pnml --seed 1 --trace",
		Args:    one("a PNML file"),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.runNet(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "write the `MAP` here (default: print it)")
	cmd.Flags().IntVar(&f.steps, "steps", 2_000_000, "stop a run after `N` firings, with status 3")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "print each firing")
	f.rules.register(cmd, "run again until the map passes this `RULE`")
	cmd.Flags().IntVar(&f.budget, "budget", 0, "give up after `N` runs (default 5000, and less for large maps)")
	a.commonFlags(cmd)
	hideFlags(cmd, "legend", "grid", "shard", "jobs")
	return cmd
}

func (a *app) runNet(ctx context.Context, file string, f *netRunFlags) error {
	if f.steps < 0 || int64(f.steps) > petri.MaxSteps || f.budget < 0 {
		return usage(fmt.Sprint("give from 0 to ", petri.MaxSteps), "--steps or --budget is out of range")
	}
	rule, err := a.netRule(&f.rules)
	if a.remember(file); err == nil {
		err = a.mayWrite(f.out)
	}
	if err != nil {
		return err
	}
	net, ours, err := a.readNet(ctx, file)
	if err == nil && ours == nil && (f.out != "" || rule != nil) {
		err = notOurs(file, "takes no --out or --rule")
	} else if err == nil && ours != nil && f.out == "" && ours.Spec.Origin.Format == "png" {
		err = usage("add --out MAP.png", "%s draws a PNG map, which cannot be printed", file)
	}
	if err != nil {
		return err
	}
	o, flush := mapnet.Options{Seed: a.theSeed(), Steps: f.steps, Tries: f.budget, Rule: rule}, func() error { return nil }
	if f.trace {
		o.Watch, flush = a.tracer(net)
	} else {
		a.startProgress("firing", 1)
	}
	if ours != nil {
		m, steps, tries, err := ours.Generate(ctx, o)
		if err = cmp.Or(flush(), err); err != nil {
			return err
		}
		a.warnOfArt(file, m)
		return a.reportNetMap(m, steps, tries, f.out)
	}
	run := petri.NewRun(net)
	steps, err := run.Play(ctx, markov.Stream(o.Seed, 0), o.Steps, o.Watch)
	if err = cmp.Or(flush(), err); err != nil {
		return err
	}
	return a.reportRun(net, run, steps)
}

// netRule returns the rules as one, or nil. A net has its own legend and grid.
func (a *app) netRule(flags *ruleFlags) (tilemap.Rule, error) {
	if a.legendFile != "" || a.gridName != "" {
		return nil, usage("leave them out", "a net carries its own legend and grid")
	}
	book, err := flags.book(api.Generating)
	if err != nil {
		return nil, err
	}
	return book.Rule(), nil
}

func (a *app) tracer(net *petri.Net) (watch func(int32), flush func() error) {
	out, step := bufio.NewWriter(a.stdout), 0
	return func(i int32) {
		t := &net.Transitions[i]
		if step++; a.json {
			line, _ := json.Marshal(map[string]any{"step": step, "transition": t.ID, "name": t.Label()}) // text and numbers cannot fail
			_, _ = out.Write(append(line, '\n'))                                                         // flush reports a failure
		} else {
			_, _ = fmt.Fprintf(out, "%d\t%s\t%s\n", step, printable(t.ID), printable(t.Name))
		}
	}, out.Flush
}

func (a *app) reportNetMap(m *tilemap.Map, steps, tries int, out string) error {
	format := m.Origin().Format
	if format == "map" || format == "" {
		format = "txt" // just the rows
	}
	data, err := mapfile.Encode(cmp.Or(out, "map."+format), m)
	text, printed := fmt.Sprintf("%s: %s in run %d", out, words.Count(steps, "firing"), tries), ""
	if out == "" {
		text, printed = strings.TrimSuffix(string(data), "\n"), string(data)
	} else if err == nil {
		err = a.write(out, data)
	}
	if err != nil {
		return err
	}
	return a.result(struct {
		File  string `json:"file,omitempty"`
		Map   string `json:"map,omitempty"`
		Steps int    `json:"steps"`
		Dead  bool   `json:"dead"`
		Runs  int    `json:"runs"`
	}{out, printed, steps, true, tries}, text)
}

func (a *app) reportRun(net *petri.Net, run *petri.Run, steps int) error {
	var held []petri.Holding
	for place, tokens := range run.Marking {
		if tokens > 0 {
			held = append(held, petri.Holding{Place: int32(place), Tokens: tokens})
		}
	}
	end := "dead"
	if !run.Dead() {
		end = "still alive"
		a.raise(api.StatusUnknown)
	}
	return a.result(struct {
		Steps   int               `json:"steps"`
		Dead    bool              `json:"dead"`
		Marking map[string]*int64 `json:"marking"`
	}{steps, run.Dead(), markingFields(net, held)}, fmt.Sprintf("%s after %s: %s", end, words.Count(steps, "firing"), describeMarking(net, held)))
}

// markingFields returns tokens by the places' ids, with nil for no bound.
func markingFields(net *petri.Net, held []petri.Holding) map[string]*int64 {
	fields := map[string]*int64{}
	for _, h := range held {
		if fields[net.Places[h.Place].ID] = &h.Tokens; h.Tokens == petri.Unbounded {
			fields[net.Places[h.Place].ID] = nil
		}
	}
	return fields
}

func describeMarking(net *petri.Net, held []petri.Holding) string {
	var parts []string
	for _, h := range held {
		parts = append(parts, net.Places[h.Place].Label()+": "+strings.Replace(fmt.Sprint(h.Tokens), fmt.Sprint(int64(petri.Unbounded)), "ω", 1))
	}
	return cmp.Or(words.Some(parts, 40, "; "), "no tokens")
}
