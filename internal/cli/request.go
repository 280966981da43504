package cli

import (
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// requestFlags say what maps to make.
type requestFlags struct {
	settings  api.GenerateRequest // those that need no parsing
	size      sizeFlag
	wrap      wrapFlag
	rules     ruleFlags
	pin, mask string
	weights   []string
	raw       bool
}

func (r *requestFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	s := &r.settings
	f.Var(&r.size, "size", "of each map, as `WxH` (default: the first example's)")
	r.rules.register(cmd, "a `RULE` that every map must pass")
	f.StringVar(&r.pin, "pin", "", "keep every cell of this `MAP` that is not the wildcard; sets the size")
	f.StringVar(&s.Wildcard, "wildcard", "*", "the `TILE` that marks a free cell in --pin")
	f.StringArrayVar(&s.Tiles, "tiles", nil, "bound a tile's count, as `T=2..5`, or its share, as T=10%..20%; may be repeated")
	f.StringArrayVar(&s.Objects, "objects", nil, "bound the count of a class of object, as `CLASS=2..5`; may be repeated")
	f.StringArrayVar(&s.MaxRun, "max-run", nil,
		"allow at most so many of a tile in a line, as `T=8`, or T=8x3 for across and down; may be repeated")
	f.StringArrayVar(&s.ExitAt, "exit-at", nil, "put an exit at this `PLACE`: left, right, top, bottom or X,Y; may be repeated")
	f.StringVar(&r.mask, "mask", "",
		"draw only in the cells of this `MAP` that have the wildcard or, in an editor, any tile; sets the size")
	f.Var(&r.wrap, "wrap", "make a map that tiles with itself along these `AXES`: x, y or xy; its rules cross those edges")
	f.BoolVar(&s.Mix, "mix", false, "let one map take from all the examples, and not just from those of one style")
	f.BoolVar(&s.WholeStacks, "whole-stacks", false, "keep layers together, so that whole stacks lie side by side only as in the examples")
	f.StringArrayVar(&r.weights, "weight", nil, "multiply a tile's odds, as `T=1.5`; 0 rules it out; may be repeated")
	f.IntVar(&s.Window, "window", 2, "`N` is 3 if every 3x3 block must occur in an example, and 2 for pairs of neighbours")
	f.StringVar(&s.Strategy, "strategy", "", "`HOW` to meet the request: repair (the default), or restart, which is the paper's loop")
	f.BoolVar(&r.raw, "raw", false, "sample the chain with no guarantee or repair")
	f.BoolVar(&s.DeadEnds, "dead-ends", false, "allow dead ends and unusually long jumps in a side-scroller, and rooms with no way in")
	f.IntVar(&s.Budget, "budget", 0, "give up on a map after `N` tries (default 5000, and less for large maps)")
}

// request returns what the flags ask of a model, but for the seed.
func (a *app) request(r *requestFlags, model *generate.Model) (req api.GenerateRequest, err error) {
	req = r.settings
	req.Model = model
	req.Wrap = r.wrap.Wrap
	req.Width = r.size.width
	req.Height = r.size.height
	if r.raw && req.Strategy != "" {
		return req, usage("give one or the other", "--raw is a strategy of its own")
	}
	if r.raw {
		req.Strategy = string(generate.StrategyRaw)
	}
	if req.Rules, err = r.rules.rules(); err != nil {
		return req, err
	}
	if req.Weights, err = parseWeights(r.weights); err != nil {
		return req, err
	}
	if r.mask != "" {
		if req.Mask, err = a.readPins(r.mask, norm.NFC.String(req.Wildcard), model); err != nil {
			return req, err
		}
	}
	if r.pin != "" {
		req.Pins, err = a.readPins(r.pin, norm.NFC.String(req.Wildcard), model)
	}
	return req, err
}

func (a *app) readPins(file, wildcard string, model *generate.Model) (*tilemap.Map, error) {
	a.remember(file)
	pins, err := api.PinOptions(mapfile.Options{}, model, wildcard).Read(file)
	if err == nil && slices.Contains([]string{"txt", "map"}, pins.Origin().Format) && !text.IsTile(wildcard) {
		return nil, usage("give one character", "--wildcard %q cannot be a tile of %s", wildcard, file)
	}
	return pins, err
}

func parseWeights(texts []string) (map[string]float64, error) {
	weights := map[string]float64{}
	for _, text := range texts {
		tile, value, ok := api.CutName(text)
		weight, err := strconv.ParseFloat(value, 64)
		if !ok || err != nil {
			return nil, usage("write it as T=1.5", "--weight %q is not a tile and a factor", text)
		}
		if _, twice := weights[tile]; twice {
			return nil, usage("keep one", "--weight is given twice for %q", tile)
		}
		weights[tile] = weight
	}
	return weights, nil
}
