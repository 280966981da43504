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
	a.remember(file)
	rule, err := a.netRule(&f.rules)
	if err := cmp.Or(err, a.mayWrite(f.out)); err != nil {
		return err
	}
	net, ours, err := a.readNet(ctx, file)
	switch {
	case err != nil:
		return err
	case ours == nil && (f.out != "" || rule != nil):
		return notMapNet(file, "takes no --out or --rule")
	case ours != nil && f.out == "" && ours.Spec.Origin.Format == "png":
		return usage("add --out MAP.png", "%s draws a PNG map, which cannot be printed", file)
	}
	o := mapnet.Options{Seed: a.theSeed(), Steps: f.steps, Tries: f.budget, Rule: rule}
	trace := bufio.NewWriter(a.stdout)
	if f.trace {
		o.Watch = a.tracer(net, trace)
	}
	a.startProgress("firing", 1)
	if f.trace && fileBehind(a.stdout) == nil {
		a.bar.stop() // the firings may come to the same terminal
	}
	if ours != nil {
		m, steps, tries, err := ours.Generate(ctx, o)
		if err := cmp.Or(trace.Flush(), err); err != nil {
			return err
		}
		a.warnOfArt(file, m)
		return a.reportNetMap(m, steps, tries, f.out)
	}
	run, err := api.RunNet(ctx, net, o.Seed, o.Steps, o.Watch)
	if err := cmp.Or(trace.Flush(), err); err != nil {
		return err
	}
	end := "dead"
	if !run.Dead {
		end = "still alive"
		a.raise(api.StatusUnknown)
	}
	return a.result(run, fmt.Sprintf("%s after %s: %s", end, words.Count(run.Steps, "firing"), describeMarking(net, run.Held)))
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

// tracer returns a function that prints each firing. Flushing out reports a failure to do so.
func (a *app) tracer(net *petri.Net, out *bufio.Writer) func(transition int32) {
	step := 0
	return func(i int32) {
		t := &net.Transitions[i]
		step++
		if a.json {
			_ = json.NewEncoder(out).Encode(map[string]any{"step": step, "transition": t.ID, "name": t.Label()})
		} else {
			_, _ = fmt.Fprintf(out, "%d\t%s\t%s\n", step, printable(t.ID), printable(t.Name))
		}
	}
}

func (a *app) reportNetMap(m *tilemap.Map, steps, tries int, out string) error {
	format := m.Origin().Format
	if format == "map" || format == "" {
		format = "txt" // just the rows
	}
	data, err := mapfile.Encode(cmp.Or(out, "map."+format), m)
	if err != nil {
		return err
	}
	printed := string(data)
	text := strings.TrimSuffix(printed, "\n")
	if out != "" {
		printed = ""
		text = fmt.Sprintf("%s: %s in run %d", out, words.Count(steps, "firing"), tries)
		if err := a.write(out, data); err != nil {
			return err
		}
	}
	return a.result(struct {
		File  string `json:"file,omitempty"`
		Map   string `json:"map,omitempty"`
		Steps int    `json:"steps"`
		Dead  bool   `json:"dead"`
		Runs  int    `json:"runs"`
	}{out, printed, steps, true, tries}, text)
}
