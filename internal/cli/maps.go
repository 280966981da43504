package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file writes the maps of generate.

// A mapFile is one map of a batch with the bytes of its file, or the reason why there is none.
type mapFile struct {
	index  int
	made   *api.Generated // nil if it failed, or an earlier run wrote it
	data   []byte
	beside []sideFile
	err    error
}

// A sideFile is a file that maps need beside them, such as the image of a tileset. Maps may share one.
type sideFile struct {
	path string
	data []byte
}

// alreadyWritten reports whether a run that is being resumed has written a map. Files appear whole.
func (a *app) alreadyWritten(g *generateFlags, index int) bool {
	return a.resume && !g.inProject() && regularFile(g.path(index))
}

func (g *generateFlags) makeFile(ctx context.Context, maps *api.Batch, index int) mapFile {
	made, err := maps.Map(ctx, index)
	if err != nil {
		return mapFile{index: index, err: err}
	}
	return g.encode(ctx, index, made)
}

func (g *generateFlags) encode(ctx context.Context, index int, made *api.Generated) mapFile {
	file := mapFile{index: index, made: made}
	options := mapfile.EncodeOptions{EmbedTilesets: g.embedTilesets, Save: func(path string, data []byte) error {
		file.beside = append(file.beside, sideFile{path, data})
		return nil
	}}
	file.data, file.err = options.Encode(ctx, g.path(index), made.Map)
	return file
}

// checkSameRun makes sure that the maps of a resumed run came from this request, by making the
// first and the last of them again. A run that overwrote another and was stopped leaves some of each.
func (a *app) checkSameRun(ctx context.Context, maps *api.Batch, g *generateFlags) error {
	if !a.resume {
		return nil
	}
	var ends []int
	for i := range a.shard.Items(g.count) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if a.alreadyWritten(g, i) {
			ends = append(ends[:min(len(ends), 1)], i)
		}
	}
	for _, i := range ends {
		before, err := os.ReadFile(g.path(i))
		if (err != nil || !bytes.Equal(before, g.makeFile(ctx, maps, i).data)) && ctx.Err() == nil {
			return fromAnotherRun(g.path(i))
		}
	}
	return ctx.Err()
}

func fromAnotherRun(path string) error {
	return &tilemap.InputError{
		File:  path,
		Cause: "this map came from other flags or another seed",
		Mend:  "repeat the first command with --resume, or write somewhere else",
	}
}

// maxFirstFailures is how many maps may fail, with none made, before the rest are not tried.
// A shard or a resumed run tries them all, so that it gives what the whole run would.
const maxFirstFailures = 3

func (a *app) writeMaps(ctx context.Context, maps *api.Batch, g *generateFlags) error {
	if err := a.checkSameRun(ctx, maps, g); err != nil {
		return err
	}
	work := func(ctx context.Context, i int) mapFile {
		if a.alreadyWritten(g, i) {
			return mapFile{index: i}
		}
		return g.makeFile(ctx, maps, i)
	}
	mayGiveUp := g.count > maxFirstFailures && a.shard.Count <= 1 && !a.resume
	failed := 0
	var review api.Review
	err := batch.Run(ctx, a.jobs, a.shard.Items(g.count), work, func(m mapFile) error {
		a.bar.add(1)
		if m.err == nil {
			mayGiveUp = false
			return a.writeMap(g.path(m.index), m, &review)
		}
		if api.StatusOf(m.err) != api.StatusUnknown {
			return m.err
		}
		failed++
		if mayGiveUp && failed == maxFirstFailures {
			return fmt.Errorf("the first %d maps all failed, so the rest were not tried: %w", failed, m.err)
		}
		return a.failItem(g.path(m.index), m.err)
	})
	a.sayAll(review.Notes())
	return err
}

func (a *app) writeMap(path string, m mapFile, review *api.Review) error {
	if m.made == nil {
		return nil
	}
	review.Add(m.made)
	if err := a.writeFiles(path, m); err != nil {
		return err
	}
	return a.reportMap(path, m.made)
}

// writeFiles writes a map, and the files that it needs beside it.
func (a *app) writeFiles(path string, m mapFile) error {
	for _, file := range m.beside {
		if regularFile(file.path) { // its name is made from its content
			continue
		}
		if err := a.write(file.path, file.data); err != nil {
			return err
		}
	}
	return a.write(path, m.data)
}

func (a *app) writeProject(ctx context.Context, maps *api.Batch, g *generateFlags) error {
	const mostLevels = 1000
	if g.count > mostLevels || a.shard.Count > 1 || g.format != "ldtk" {
		const cause = "one project takes up to %d levels from LDtk examples, and no --shard or --format"
		return usage("name a folder instead", cause, mostLevels)
	}
	var all []*api.Generated
	var levels []*tilemap.Map
	var review api.Review
	for i := range g.count {
		made, err := maps.Map(ctx, i)
		if err != nil {
			return err
		}
		review.Add(made)
		all = append(all, made)
		levels = append(levels, made.Map)
		a.bar.add(1)
	}
	data, err := mapfile.EncodeOptions{}.Encode(ctx, g.out, levels[0], levels[1:]...)
	if err != nil {
		return err
	}
	if err := a.write(g.out, data); err != nil {
		return err
	}
	a.sayAll(review.Notes())
	for i, made := range all {
		if err := a.reportMap(fmt.Sprintf("%s#Map_%04d", g.out, i+1), made); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) reportMap(path string, made *api.Generated) error {
	fields := struct {
		File string `json:"file"`
		*api.Generated
	}{path, made}
	if made.Turns == nil {
		return a.result(fields, path)
	}
	pursuers := words.Some(made.Starts.Pursuers, 8, " ")
	evaders := words.Some(made.Starts.Evaders, 8, " ")
	turns := words.Count(*made.Turns, "turn")
	return a.result(fields, fmt.Sprintf("%s\t%s, with pursuers at %s and the evader at %s", path, turns, pursuers, evaders))
}
