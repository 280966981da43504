package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

type rerollFlags struct {
	learnFlags
	settings             api.GenerateRequest // those that need no parsing
	rules                ruleFlags
	old, out             string
	cells, keep, weights []string
}

func (a *app) rerollCommand() *cobra.Command {
	var r rerollFlags
	cmd := &cobra.Command{
		Use:   "reroll MODEL|EXAMPLE... --map MAP --cells X,Y..X,Y --out FILE",
		Short: "Draw a part of a map again",
		Long: `Draw some cells of a map again, with the objects that lie wholly on them, as the workshop's
Reroll does. All else stays as it is, even what was painted by hand and is in no example.`,
		Example: "  quarry reroll examples/village --legend examples/village/legend.json --map examples/village/thornby.tmx" +
			" --cells 4,4..20,16 --rule walk --out thornby.tmx",
		Args: needs("a model or example maps"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.reroll(cmd.Context(), r.takeSymmetry(args), &r)
		},
	}
	f := cmd.Flags()
	f.StringVar(&r.old, "map", "", "the `MAP` to begin with")
	f.StringVarP(&r.out, "out", "o", "", "the `FILE` to write")
	f.StringArrayVar(&r.cells, "cells", nil, "draw the rectangle `X,Y..X,Y` again; may be repeated")
	f.StringArrayVar(&r.keep, "keep", nil, "but keep the rectangle `X,Y..X,Y`, or the cell X,Y; may be repeated")
	f.StringArrayVar(&r.weights, "weight", nil, "multiply a tile's odds, as `T=1.5`; 0 rules it out; may be repeated")
	f.BoolVar(&r.settings.WholeStacks, "whole-stacks", false, "draw the backdrops of a side view again too")
	f.IntVar(&r.settings.Budget, "budget", 0, "give up after `N` tries (default 400)")
	r.rules.register(cmd, "a `RULE` that the map must pass, if it can")
	r.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "shard", "jobs")
	return cmd
}

func (a *app) reroll(ctx context.Context, args []string, r *rerollFlags) error {
	if r.old == "" || r.cells == nil || r.out == "" {
		return usage("see quarry reroll --help", "reroll needs --map, --cells and --out")
	}
	model, err := a.model(ctx, args, r.learnFlags)
	if err != nil {
		return err
	}
	req, err := a.redrawRequest(r, model)
	if err = cmp.Or(err, a.mayWrite(r.out)); err != nil {
		return err
	}
	m, err := api.Redraw(ctx, req)
	if err != nil {
		return err
	}
	data, err := mapfile.EncodeOptions{}.Encode(ctx, r.out, m)
	if err != nil {
		return err
	}
	if err := a.write(r.out, data); err != nil {
		return err
	}
	mending, err := api.CheckRedrawn(ctx, m, req.Rules)
	if err != nil {
		return err
	}
	a.sayAll(mending.Notes)
	result := struct {
		File     string `json:"file"`
		Seed     uint64 `json:"seed"`
		Playable *bool  `json:"playable,omitempty"`
	}{r.out, req.Seed, mending.Playable}
	return a.result(result, r.out)
}

func (a *app) redrawRequest(r *rerollFlags, model *generate.Model) (req api.RedrawRequest, err error) {
	req.GenerateRequest = r.settings
	req.Model = model
	req.Seed = a.theSeed()
	if req.Rules, err = r.rules.rules(); err != nil {
		return req, err
	}
	if req.Weights, err = parseWeights(r.weights); err != nil {
		return req, err
	}
	if req.Map, err = a.readOldMap(r.old, model); err != nil {
		return req, err
	}
	req.Cells, err = r.cellsOf(req.Map)
	return req, err
}

// cellsOf returns the cells that --cells names and --keep does not.
func (r *rerollFlags) cellsOf(m *tilemap.Map) (cells []tilemap.Cell, err error) {
	const free, kept = 0, 1
	chosen := canvas.New(m.Width(), m.Height(), kept)
	for state, texts := range [][]string{free: r.cells, kept: r.keep} {
		for _, text := range texts {
			rect, ok := parseRectangle(text)
			if !ok || !chosen.Bounds().Holds(rect) {
				return nil, usage("write it as 2,3..9,7", "%q is not a rectangle of the map, which is %dx%d", text, m.Width(), m.Height())
			}
			chosen.Fill(rect, tilemap.Tile(state))
		}
	}
	for x, y := range chosen.Bounds().Cells() {
		if chosen.At(x, y) == free {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	return cells, nil
}

// parseRectangle reads two corners, or one cell.
func parseRectangle(text string) (canvas.Rect, bool) {
	var corners []tilemap.Cell
	for _, corner := range strings.SplitN(text, "..", 2) {
		x, y, ok := twoNumbers(corner, ",")
		if !ok {
			return canvas.Rect{}, false
		}
		corners = append(corners, tilemap.Cell{X: x, Y: y})
	}
	return canvas.Around(corners...), true
}
