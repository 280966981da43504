package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/tilemap"
)

func (a *app) checkCommand() *cobra.Command {
	var rules ruleFlags
	cmd := &cobra.Command{
		Use:   "check MAP... --rule RULE",
		Short: "Prove that maps can be played, or say why not",
		Long: `Prove that maps, given as files or folders, can be played. A yes comes with its
path, which --json prints and "quarry render" draws. A no says how far the player
gets and what stops it, and makes the exit status 1.`,
		Example: `  quarry check examples/dungeon --legend examples/dungeon/legend.json --rule walk
  quarry check tower.txt --legend legend.json --rule platformer --goal top --json`,
		Args: needs("maps"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args, &rules) },
	}
	rules.register(cmd, "the `RULE` to judge by")
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "force")
	return cmd
}

type checked struct {
	file    string
	m       *tilemap.Map
	verdict tilemap.Verdict
	err     error
}

func (a *app) check(ctx context.Context, args []string, flags *ruleFlags) error {
	rules, err := flags.build(false)
	if err != nil {
		return err
	}
	if len(rules) == 0 {
		return usage("add --rule walk or --rule platformer", "check needs a rule")
	}
	o, err := a.mapOptions()
	if err != nil {
		return err
	}
	files, err := a.listMaps(args)
	if err != nil {
		return err
	}
	a.startProgress("checking", a.shardSize(len(files)))
	return batch.Run(ctx, a.jobs, a.shard.Items(len(files)), func(ctx context.Context, i int) checked {
		c := checked{file: files[i]}
		if c.m, c.err = o.Read(c.file); c.err == nil {
			c.verdict, c.err = judge(ctx, rules, c.m)
		}
		return c
	}, a.reportChecked)
}

func (a *app) reportChecked(c checked) error {
	if a.bar.add(1); c.err != nil {
		return a.failItem(c.file, c.err)
	}
	v := c.verdict
	a.warnOfTiles(c.file, c.m)
	if !v.Playable {
		a.raise(statusNo)
	}
	for i := range v.Problems {
		v.Problems[i].Cells = orEmpty(v.Problems[i].Cells)
	}
	return a.result(struct {
		File     string            `json:"file"`
		Playable bool              `json:"playable"`
		Path     []tilemap.Cell    `json:"path"`
		Traps    []tilemap.Cell    `json:"traps"`
		Problems []tilemap.Problem `json:"problems"`
		Notes    []string          `json:"notes"`
	}{c.file, v.Playable, orEmpty(v.Path), orEmpty(v.Traps), orEmpty(v.Problems), orEmpty(v.Notes)}, describeVerdict(c.file, v))
}

func describeVerdict(file string, v tilemap.Verdict) string {
	const mostProblems = 8
	lines := []string{file + ": " + headline(v)}
	if v.Playable && len(v.Path) > 0 {
		lines[0] += fmt.Sprintf(", by a path of %s from %v to %v", plural(len(v.Path)-1, "step"), v.Path[0], v.Path[len(v.Path)-1])
	}
	for _, p := range v.Problems[:min(len(v.Problems), mostProblems)] {
		lines = append(lines, p.Cause)
	}
	if more := len(v.Problems) - mostProblems; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists", more))
	}
	if len(v.Traps) > 0 {
		lines = append(lines, "traps, from which the player can never finish: "+some(v.Traps, 8, " "))
	}
	for _, note := range v.Notes {
		lines = append(lines, "note: "+note)
	}
	return strings.Join(lines, "\n  ")
}

func headline(v tilemap.Verdict) string {
	switch {
	case !v.Playable:
		return "not playable"
	case len(v.Traps) > 0:
		return "playable, with traps"
	}
	return "playable"
}
