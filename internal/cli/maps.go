package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file writes the maps of generate.

// A made is one map of a batch, as its file.
type made struct {
	index int
	data  []byte
	chase *api.ChaseFields
	err   error
}

// resumes reports whether an earlier run has written a map. Files appear whole, so it is whole.
func (a *app) resumes(g *generateFlags, i int) bool {
	return a.resume && !g.inProject() && regularFile(g.path(i))
}

func (g *generateFlags) make(ctx context.Context, generator *generate.Generator, i int) (one made) {
	m, err := generator.Map(ctx, i)
	if one.index, one.err = i, err; err != nil {
		return one
	}
	if one.data, one.err = mapfile.Encode(g.path(i), m); one.err == nil {
		one.chase, one.err = g.chaseOn(ctx, m)
	}
	return one
}

// chaseOn returns a map's turns and starts, if a chase was ordered.
func (g *generateFlags) chaseOn(ctx context.Context, m *tilemap.Map) (*api.ChaseFields, error) {
	if !g.book.Has("chase") {
		return nil, nil
	}
	j, err := g.book.Judge(ctx, m)
	return api.ResultOf(j).ChaseFields, err
}

// sameRun makes sure that the maps which are there came from this request, by making the first again.
func (a *app) sameRun(ctx context.Context, generator *generate.Generator, g *generateFlags) error {
	for i := range a.shard.Items(g.count) {
		if !a.resume {
			break
		} else if !a.resumes(g, i) {
			continue
		}
		if before, err := os.ReadFile(g.path(i)); (err != nil || !bytes.Equal(before, g.make(ctx, generator, i).data)) && ctx.Err() == nil {
			return &tilemap.InputError{File: g.path(i), Cause: "this map came from other flags or another seed", Mend: "repeat the first command with --resume, or write somewhere else"}
		}
		break
	}
	return ctx.Err()
}

// hopeless is how many maps may fail, with none made, before the rest are not tried.
// A shard or a resumed run tries them all, so that it gives what the whole run would.
const hopeless = 3

func (a *app) writeMaps(ctx context.Context, generator *generate.Generator, g *generateFlags) error {
	if err := a.sameRun(ctx, generator, g); err != nil {
		return err
	}
	work := func(ctx context.Context, i int) made {
		if a.resumes(g, i) {
			return made{index: i}
		}
		return g.make(ctx, generator, i)
	}
	written, failed := 0, 0
	return batch.Run(ctx, a.jobs, a.shard.Items(g.count), work, func(m made) error {
		a.bar.add(1)
		path := g.path(m.index)
		if m.err != nil {
			if failed++; api.StatusOf(m.err) != api.StatusUnknown {
				return m.err
			} else if written == 0 && failed == hopeless && g.count > hopeless && a.shard.Count <= 1 && !a.resume {
				return fmt.Errorf("the first %d maps all failed, so the rest were not tried: %w", hopeless, m.err)
			}
			return a.failItem(path, m.err)
		}
		if written++; m.data == nil {
			return nil
		}
		if err := a.write(path, m.data); err != nil {
			return err
		}
		return a.reportMap(path, m)
	})
}

func (a *app) writeProject(ctx context.Context, generator *generate.Generator, g *generateFlags) error {
	const mostLevels = 1000
	if g.count > mostLevels || a.shard.Count > 1 || g.format != "ldtk" {
		return usage("name a folder instead", "one project takes up to %d levels from LDtk examples, and no --shard or --format", mostLevels)
	}
	levels := make([]*tilemap.Map, g.count)
	for i := range levels {
		var err error
		if levels[i], err = generator.Map(ctx, i); err != nil {
			return err
		}
		a.bar.add(1)
	}
	data, err := mapfile.Encode(g.out, levels[0], levels[1:]...)
	if err == nil {
		err = a.write(g.out, data)
	}
	for i := 0; i < g.count && err == nil; i++ {
		one := made{index: i}
		if one.chase, err = g.chaseOn(ctx, levels[i]); err == nil {
			err = a.reportMap(fmt.Sprintf("%s#Map_%04d", g.out, i+1), one)
		}
	}
	return err
}

func (a *app) reportMap(path string, m made) error {
	fields := struct {
		File   string      `json:"file"`
		Index  int         `json:"index"`
		Seed   uint64      `json:"seed"`
		Turns  *int        `json:"turns,omitempty"`
		Starts *api.Starts `json:"starts,omitempty"`
	}{File: path, Index: m.index, Seed: a.seed.value}
	if c := m.chase; c != nil && c.Turns != nil {
		fields.Turns, fields.Starts = c.Turns, &c.Starts
		path += fmt.Sprintf("\t%s, with pursuers at %s and the evader at %s", words.Count(*c.Turns, "turn"), words.Some(c.Starts.Pursuers, 8, " "), words.Some(c.Starts.Evaders, 8, " "))
	}
	return a.result(fields, path)
}
