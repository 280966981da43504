package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/playable"
)

// This file writes the chunks of an endless world, for generate --chunk.

type chunkFlags struct {
	chunks, places    []string
	weightIn, jumpsIn []string

	given func(flag string) bool
	list  []chunkAt // in the order in which they were asked for
}

type chunkAt struct{ x, y int32 }

func (c *chunkFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	c.given = f.Changed
	f.StringArrayVar(&c.chunks, "chunk", nil,
		"write the chunk at `X,Y` of an endless world, as DIR/chunk_X_Y.EXT; each may be a range, as in -2..2,0; may be repeated")
	f.StringArrayVar(&c.places, "place", nil,
		"with --chunk, put an authored map with its top left in a cell of the world, as `MAP@X,Y`; may be repeated")
	f.StringArrayVar(&c.weightIn, "weight-in", nil,
		"with --chunk, a weight in some chunks, as `X,Y:T=1.5`; 5..,..+3:T=2 is from x=5 on, fading over 3 chunks; may be repeated")
	f.StringArrayVar(&c.jumpsIn, "jumps-in", nil, "with --chunk, the jumps to try for in some chunks, as `X,Y:3..5`; may be repeated")
}

// finiteFlags speak of a whole map, and so cannot go with --chunk.
var finiteFlags = []string{"count", "tiles", "objects", "max-run", "exit-at", "mask", "wrap", "strategy", "raw", "budget"}

const maxChunks = 1_000_000

// check reads the list of chunks, and refuses flags that do not go together.
func (c *chunkFlags) check() error {
	if len(c.chunks) == 0 && len(c.places)+len(c.weightIn)+len(c.jumpsIn) > 0 {
		return usage("add --chunk X,Y", "--place, --weight-in and --jumps-in are for an endless world")
	}
	if i := slices.IndexFunc(finiteFlags, c.given); i >= 0 && len(c.chunks) > 0 {
		const mend = "leave it out; --weight and --place work in a world"
		return usage(mend, "--%s is for maps that have an end, and not for --chunk", finiteFlags[i])
	}
	seen := map[chunkAt]bool{}
	for _, text := range c.chunks {
		z, ok := api.ParseChunks(text)
		if !ok {
			return usage("write it as 3,-2 or 0..9,0, with whole numbers from -2147483648 to 2147483647", "--chunk %q is not X,Y", text)
		}
		for y := int64(z.MinY); y <= int64(z.MaxY); y++ {
			for x := int64(z.MinX); x <= int64(z.MaxX); x++ {
				if len(c.list) == maxChunks {
					return usage("give each range both its ends", "--chunk asks for more than %d chunks", maxChunks)
				}
				if at := (chunkAt{int32(x), int32(y)}); !seen[at] {
					seen[at] = true
					c.list = append(c.list, at)
				}
			}
		}
	}
	return nil
}

func (at chunkAt) name() string { return fmt.Sprintf("chunk_%d_%d", at.x, at.y) }

// next returns the chunk that the player of a strip comes to after this one.
func (at chunkAt) next(strip string) chunkAt {
	step := map[string]chunkAt{"right": {1, 0}, "left": {-1, 0}, "top": {0, -1}, "bottom": {0, 1}}[strip]
	return chunkAt{at.x + step.x, at.y + step.y}
}

// endlessRequest returns the world that the flags ask for. Pins are a place at the origin.
func (a *app) endlessRequest(g *generateFlags, req api.GenerateRequest) (api.EndlessRequest, error) {
	r := api.EndlessRequest{
		Model:       req.Model,
		Width:       req.Width,
		Height:      req.Height,
		Seed:        req.Seed,
		Rules:       req.Rules,
		Wildcard:    req.Wildcard,
		Weights:     req.Weights,
		WeightIn:    g.endless.weightIn,
		JumpsIn:     g.endless.jumpsIn,
		Mix:         req.Mix,
		WholeStacks: req.WholeStacks,
		Window:      req.Window,
	}
	if req.Pins != nil {
		r.Places = append(r.Places, generate.Place{Map: req.Pins})
	}
	for _, text := range g.endless.places {
		cut := strings.LastIndex(text, "@")
		across, down, _ := strings.Cut(text[cut+1:], ",")
		x, errX := strconv.ParseInt(strings.TrimSpace(across), 10, 64)
		y, errY := strconv.ParseInt(strings.TrimSpace(down), 10, 64)
		if cut < 1 || errX != nil || errY != nil {
			return r, usage("write it as town.tmx@-20,0", "--place %q is not a map and a cell", text)
		}
		authored, err := a.readPins(text[:cut], norm.NFC.String(req.Wildcard), req.Model)
		if err != nil {
			return r, err
		}
		r.Places = append(r.Places, generate.Place{Map: authored, X: x, Y: y})
	}
	return r, nil
}

// A chunkFile is a chunk with the bytes of its file, or the reason why there is none.
type chunkFile struct {
	mapFile
	chunk *api.Chunk
}

func (a *app) writeChunks(ctx context.Context, g *generateFlags, req api.GenerateRequest) error {
	if g.inProject() {
		return usage("name a folder", "each chunk is a file of its own, and --out %s is one project", g.out)
	}
	request, err := a.endlessRequest(g, req)
	if err != nil {
		return err
	}
	world, err := api.NewEndless(ctx, request)
	if err != nil {
		return err
	}
	if world.Guess != "" {
		a.sayAll([]string{world.Guess})
	}
	list := g.endless.list
	for _, at := range list { // so that nothing is written if a chunk is off a strip
		if err := world.World.CheckChunk(at.x, at.y); err != nil {
			return err
		}
	}
	work := func(ctx context.Context, i int) chunkFile {
		chunk, err := world.Chunk(ctx, list[i].x, list[i].y)
		if err != nil {
			return chunkFile{mapFile: mapFile{err: err}}
		}
		return chunkFile{g.encode(ctx, i, &api.Generated{Map: chunk.Map, Fill: chunk.Fill}), chunk}
	}
	var review api.Review
	var run chunkRun
	err = batch.Run(ctx, a.jobs, a.shard.Items(len(list)), work, func(c chunkFile) error {
		a.bar.add(1)
		if c.err != nil {
			return c.err
		}
		path := g.path(c.index)
		if a.alreadyWritten(g, c.index) {
			return checkWritten(path, c.data)
		}
		review.Add(c.made)
		if err := a.writeFiles(path, c.mapFile); err != nil {
			return err
		}
		return a.reportChunk(ctx, path, c.chunk, world, &run)
	})
	a.sayAll(review.Notes())
	return err
}

// checkWritten makes sure that a chunk which a resumed run finds is one of the same world.
func checkWritten(path string, data []byte) error {
	if before, err := os.ReadFile(path); err != nil || !bytes.Equal(before, data) {
		return fromAnotherRun(path)
	}
	return nil
}

// A chunkRun is where the run through the latest chunk has ended.
type chunkRun struct {
	in  chunkAt
	end *playable.Footing
}

// reportChunk prints a chunk's line. In JSON that has its run, if the world has runs, and the runs
// of chunks that follow each other join.
func (a *app) reportChunk(ctx context.Context, path string, chunk *api.Chunk, world *api.Endless, run *chunkRun) (err error) {
	fields := struct {
		File string `json:"file"`
		*api.Chunk
		Seed uint64 `json:"seed"`
		*api.Crossing
	}{File: path, Chunk: chunk, Seed: a.theSeed()}
	if world.Runs && a.json {
		at := chunkAt{chunk.X, chunk.Y}
		if run.in != at {
			run.end = nil
		}
		if fields.Crossing, err = world.Cross(ctx, at.x, at.y, run.end); err != nil {
			return err
		}
		*run = chunkRun{at.next(world.Strip), &fields.End}
	}
	return a.result(fields, path)
}
