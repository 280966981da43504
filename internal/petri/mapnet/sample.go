package mapnet

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Sample is what some runs of a sound net showed.
type Sample struct {
	Runs, Playable int
	Counts         [][]int   // for each cell in the order of drawing, of each tile
	Shares         []float64 // of each tile
	Shifts         []Shift   // those that move the shares most come first
}

// A Shift is what happens if one of the chain's weights is raised, in every cell that uses it.
type Shift struct {
	Weight   string // its context and tile
	Shares   []Estimate
	Playable Estimate
	Moved    float64 // half the sum of the shares' changes: the part of the map that changes kind
}

// An Estimate is a change, with half the width of its 95% interval.
type Estimate struct {
	Change float64 `json:"change"`
	Margin float64 `json:"margin"`
}

// A weightEffect holds the sums that measure one weight of the chain. Each run is
// counted for how much likelier the raised weight would have made it, so one set of runs
// measures every weight, and the chance differences between two sets do not come in.
type weightEffect struct {
	name        string
	ratio       float64   // of this run's chance with the weight raised to its chance without; 0 if it had no part
	sum, square float64   // of d, which is that ratio less 1
	moments     []moments // for each measure of a map
}

// moments are sums over the runs, where y is a measure of the map.
type moments struct{ dy, ddy, ddyy float64 }

type sampler struct {
	*Structure
	factor   float64
	effects  []weightEffect
	effectOf []int32 // of each transition
	touched  []int32
	enabled  []int32
}

// Sample runs a sound net, judges its maps by a rule unless that is nil, and measures the
// effect of multiplying each weight by a factor.
func (s *Structure) Sample(
	ctx context.Context, seed uint64, runs int, factor float64, rule tilemap.Rule, done func(),
) (*Sample, error) {
	k := s.newSampler(factor)
	run := petri.NewRun(s.Net.Net)
	tiles := len(s.Spec.Names)
	out := &Sample{Runs: runs, Counts: slices.Collect(slices.Chunk(make([]int, len(s.Cells)*tiles), tiles))}
	means := make([]float64, tiles+1) // of the shares, and then of being playable
	for i := range runs {
		run.Reset()
		if _, err := run.Play(ctx, markov.Stream(seed, i), petri.MaxSteps, func(t int32) { k.watch(run, t) }); err != nil {
			return nil, err
		}
		m, err := s.Map(run.Marking)
		var v tilemap.Verdict
		if err == nil && rule != nil {
			v, err = rule(ctx, m)
		}
		if err != nil {
			return nil, err
		}
		values := make([]float64, tiles+1)
		for cell, c := range s.Cells {
			tile := m.Tiles()[c.Y*m.Width()+c.X]
			out.Counts[cell][tile]++
			values[tile] += 1 / float64(len(s.Cells))
		}
		if v.Playable {
			out.Playable, values[tiles] = out.Playable+1, 1
		}
		for j, value := range values {
			means[j] += value / float64(runs)
		}
		k.record(values)
		done()
	}
	out.Shares = means[:tiles]
	out.Shifts = k.shifts(means, float64(runs))
	return out, nil
}

func (s *Structure) newSampler(factor float64) *sampler {
	k := &sampler{Structure: s, factor: factor, effectOf: make([]int32, len(s.Transitions)), effects: []weightEffect{{}}}
	named := map[string]int32{}
	for cell, steps := range s.steps {
		for _, step := range steps {
			name := s.describe(s.givens(cell, step.reads)) + " → " + strconv.Quote(s.Spec.Names[step.tile])
			if named[name] == 0 {
				named[name] = int32(len(k.effects))
				k.effects = append(k.effects, weightEffect{name: name})
			}
			k.effectOf[step.transition] = named[name]
		}
	}
	return k
}

// watch notes how each enabled transition's weight bears on the choice of one.
func (k *sampler) watch(run *petri.Run, chosen int32) {
	k.enabled = run.Enabled(k.enabled[:0])
	if len(k.enabled) < 2 || k.effectOf[chosen] == 0 {
		return
	}
	total := 0.0
	for _, t := range k.enabled {
		total += float64(k.Transitions[t].Weight)
	}
	for _, t := range k.enabled {
		d := &k.effects[k.effectOf[t]]
		if d.ratio == 0 {
			d.ratio = 1
			k.touched = append(k.touched, k.effectOf[t])
		}
		d.ratio /= 1 + (k.factor-1)*float64(k.Transitions[t].Weight)/total
		if t == chosen {
			d.ratio *= k.factor
		}
	}
}

func (k *sampler) record(values []float64) {
	for _, i := range k.touched {
		effect := &k.effects[i]
		if effect.moments == nil {
			effect.moments = make([]moments, len(values))
		}
		d := effect.ratio - 1
		effect.ratio = 0
		effect.sum += d
		effect.square += float64(d * d)
		for j, y := range values {
			m := &effect.moments[j]
			m.dy += float64(d * y) // the conversions stop a CPU from fusing the two operations
			m.ddy += float64(d * d * y)
			m.ddyy += float64(d * d * y * y)
		}
	}
	k.touched = k.touched[:0]
}

func (k *sampler) shifts(means []float64, runs float64) (shifts []Shift) {
	for _, d := range k.effects {
		if d.moments == nil {
			continue
		}
		estimates := make([]Estimate, len(means))
		moved := 0.0
		for j, m := range d.moments {
			y := means[j]
			change := (m.dy - float64(d.sum*means[j])) / (runs + d.sum)
			spread := m.ddyy - float64(2*y*m.ddy) + float64(y*y*d.square)
			estimates[j] = (Estimate{change, z95 * math.Sqrt(max(0, spread)) / (runs + d.sum)})
			if j < len(means)-1 {
				moved += math.Abs(change) / 2
			}
		}
		shifts = append(shifts, Shift{d.name, estimates[:len(means)-1], estimates[len(means)-1], moved})
	}
	slices.SortStableFunc(shifts, func(a, b Shift) int { return cmp.Compare(b.Moved, a.Moved) })
	return shifts
}

// Most returns the tile whose share changes most. Of two that change alike, it is the one that gains.
func (s Shift) Most() (tile int) {
	const rounding = 1e-9
	for i, e := range s.Shares {
		largest := math.Abs(s.Shares[tile].Change)
		larger := math.Abs(e.Change) > largest*(1+rounding)
		gainsAsMuch := e.Change > largest*(1-rounding)
		if larger || gainsAsMuch {
			tile = i
		}
	}
	return tile
}

const z95 = 1.96
