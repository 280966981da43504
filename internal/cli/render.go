package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/markov"
	"github.com/quarry-maps/quarry/internal/render"
	"github.com/quarry-maps/quarry/internal/scenery"
	"github.com/quarry-maps/quarry/tilemap"
)

type renderFlags struct {
	rules ruleFlags
	out   string
	cell  int
}

func (a *app) renderCommand() *cobra.Command {
	var r renderFlags
	cmd := &cobra.Command{
		Use:   "render MAP... --out FILE.png|svg",
		Short: "Draw maps, with their proofs on top",
		Long: `Draw a map, or several as a contact sheet. With --rule, the proof is drawn on top:
the path as a line, traps as crosses, and the cells at fault tinted.`,
		Example: `  quarry render examples/island --legend examples/island/legend.json --out islands.svg
  quarry render levels --legend examples/meadow/legend.json --rule platformer --out levels.png`,
		Args: needs("maps"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.render(cmd.Context(), args, &r) },
	}
	cmd.Flags().StringVarP(&r.out, "out", "o", "", "the picture to write: a `FILE` that ends in .png or .svg")
	r.rules.register(cmd, "draw the proof of this `RULE`")
	cmd.Flags().IntVar(&r.cell, "cell", 0, "the size of a cell in `PIXELS` (default: to suit a screen)")
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs")
	return cmd
}

func (a *app) render(ctx context.Context, args []string, r *renderFlags) error {
	if r.out == "" {
		return usage("add --out FILE.png or --out FILE.svg", "render needs a file to write")
	}
	if r.cell < 0 || r.cell > render.MaxCellSize {
		return usage(fmt.Sprintf("give from 1 to %d", render.MaxCellSize), "--cell cannot be %d", r.cell)
	}
	rules, err := r.rules.build(false)
	if err != nil {
		return err
	}
	maps, err := a.readMaps(args)
	if err != nil {
		return err
	}
	if err := a.mayDraw(r.out); err != nil {
		return err
	}
	for _, m := range maps {
		if len(rules) > 0 || a.legendFile != "" {
			a.warnOfTiles(m.Origin().File, m)
		}
	}
	a.startProgress("drawing", 1)
	panels, err := panelsOf(ctx, maps, rules, r.rules.has("platformer") || markov.SeenFromSide(maps))
	if err != nil {
		return err
	}
	picture, err := render.Sheet(panels, r.cell)
	if err != nil {
		return err
	}
	if err := a.writePicture(r.out, picture); err != nil {
		return err
	}
	return a.result(struct {
		File   string `json:"file"`
		Maps   int    `json:"maps"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
	}{r.out, len(maps), picture.Width, picture.Height}, r.out)
}

// panelsOf titles maps by their files, and draws the rules' verdicts on them.
func panelsOf(ctx context.Context, maps []*tilemap.Map, rules []tilemap.Rule, side bool) ([]render.Panel, error) {
	oneFolder := !slices.ContainsFunc(maps, func(m *tilemap.Map) bool {
		return filepath.Dir(m.Origin().File) != filepath.Dir(maps[0].Origin().File)
	})
	panels := make([]render.Panel, len(maps))
	for i, m := range maps {
		if panels[i] = (render.Panel{Map: m, Title: printable(m.Origin().File), Side: side}); oneFolder {
			panels[i].Title = filepath.Base(panels[i].Title)
		}
		var err error
		if panels[i].Scene, err = scenery.Of(m); err != nil {
			return nil, err
		}
		if len(rules) > 0 {
			v, err := judge(ctx, rules, m)
			if err != nil {
				return nil, err
			}
			panels[i] = panels[i].WithProof(v)
			panels[i].Title += ": " + headline(v)
		}
	}
	return panels, nil
}
