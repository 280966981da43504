package cli

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// requestFlags say what maps to make.
type requestFlags struct {
	size                    sizeFlag
	rules                   ruleFlags
	book                    *rulebook.Book // set by request
	pin, wildcard, strategy string
	tiles, weights          []string
	window, budget          int
	raw, deadEnds           bool
}

func (r *requestFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.Var(&r.size, "size", "of each map, as `WxH` (default: the first example's)")
	r.rules.register(cmd, "a `RULE` that every map must pass")
	f.StringVar(&r.pin, "pin", "", "keep every cell of this `MAP` that is not the wildcard; sets the size")
	f.StringVar(&r.wildcard, "wildcard", "*", "the `TILE` that marks a free cell in --pin")
	f.StringArrayVar(&r.tiles, "tiles", nil, "bound a tile's count, as `T=2..5`, or its share, as T=10%..20%; may be repeated")
	f.StringArrayVar(&r.weights, "weight", nil, "multiply a tile's odds, as `T=1.5`; 0 rules it out; may be repeated")
	f.IntVar(&r.window, "window", 2, "`N` is 3 if every 3x3 block must occur in an example, and 2 for pairs of neighbours")
	f.StringVar(&r.strategy, "strategy", "", "`HOW` to meet the request: repair (the default), or restart, which is the paper's loop")
	f.BoolVar(&r.raw, "raw", false, "sample the chain with no guarantee or repair")
	f.BoolVar(&r.deadEnds, "dead-ends", false, "leave what the rule allows but a player may dislike: dead ends in a side-scroller, and rooms with no way in")
	f.IntVar(&r.budget, "budget", 0, "give up on a map after `N` tries (default 5000, and less for large maps)")
}

func (a *app) request(ctx context.Context, r *requestFlags, model *generate.Model) (req generate.Request, err error) {
	req = generate.Request{
		Width: r.size.width, Height: r.size.height, Wildcard: norm.NFC.String(r.wildcard),
		Window: r.window, Strategy: generate.Strategy(r.strategy), Budget: r.budget,
	}
	if r.raw && r.strategy != "" {
		return req, usage("give one or the other", "--raw is a strategy of its own")
	} else if r.raw {
		req.Strategy = generate.StrategyRaw
	}
	if req.Bounds, err = parseBounds(r.tiles); err != nil {
		return req, err
	}
	if r.book, err = r.rules.book(api.Generating); err != nil {
		return req, err
	}
	req = r.book.Order(ctx, model, req, rulebook.OrderOptions{DeadEnds: r.deadEnds})
	if req.Weights, err = parseWeights(r.weights); err != nil || r.pin == "" {
		return req, err
	}
	req.Pins, err = a.readPins(r.pin, req.Wildcard, model)
	return req, err
}

func (a *app) readPins(file, wildcard string, model *generate.Model) (*tilemap.Map, error) {
	a.remember(file)
	o := mapfile.Options{Legend: model.Legend(), Grid: model.Grid()}
	if wildcard == " " || slices.Contains(model.Names(), " ") {
		o.Legend = tilemap.NewLegend(map[string][]string{" ": nil}) // keeps the ends of rows; the model does the merging
	}
	pins, err := o.Read(file)
	if err == nil && slices.Contains([]string{"txt", "map"}, pins.Origin().Format) && !text.IsTile(wildcard) {
		return nil, usage("give one character", "--wildcard %q cannot be a tile of %s", wildcard, file)
	}
	return pins, err
}

// cutTile splits T=VALUE at the last "=", since "=" may be a tile.
func cutTile(text string) (tile, value string, ok bool) {
	i := strings.LastIndex(text, "=")
	if i < 1 {
		return "", "", false
	}
	return norm.NFC.String(text[:i]), text[i+1:], true
}

func parseBounds(texts []string) ([]generate.Bound, error) {
	var bounds []generate.Bound
	for _, text := range texts {
		tile, value, ok := cutTile(text)
		low, high, isRange := strings.Cut(value, "..")
		if !isRange {
			high = low
		}
		b := generate.Bound{Tile: tile, Percent: strings.HasSuffix(cmp.Or(high, low), "%")}
		number := func(text string, otherwise float64) float64 {
			if text == "" && value != ".." && isRange {
				return otherwise
			}
			if b.Percent {
				text = strings.TrimSuffix(text, "%")
			}
			v, err := strconv.ParseFloat(text, 64)
			ok = ok && err == nil && v >= 0 && !math.IsInf(v, 0) && (b.Percent && v <= 100 || !b.Percent && v == math.Trunc(v))
			return v
		}
		if b.Min, b.Max = number(low, 0), number(high, math.Inf(1)); !ok || b.Min > b.Max {
			return nil, usage("write it as T=2..5, T=3, T=2.. or T=10%..20%, the least first", "--tiles %q is not a bound", text)
		}
		bounds = append(bounds, b)
	}
	return bounds, nil
}

func parseWeights(texts []string) (map[string]float64, error) {
	weights := map[string]float64{}
	for _, text := range texts {
		tile, value, ok := cutTile(text)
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
