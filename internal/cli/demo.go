package cli

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A showing is one part of the demo.
type showing struct {
	set, name, what string
	book            rulebook.Book
	width, height   int
	cell            int // pixels
}

// shown is how many maps each showing has.
const shown = 4

var (
	walking = rulebook.Book{Walk: &playable.WalkOptions{}}
	jumping = rulebook.Book{Platformer: &playable.PlatformerOptions{}}
	chasing = rulebook.Book{Chase: &playable.ChaseOptions{Turns: &playable.Range{Min: 12, Max: 12}}}
)

var showings = []showing{
	{"village", "village", "villages for Tiled, with roads, houses, monsters and gates", walking, 40, 30, 16},
	{"meadow", "meadow", "side-view levels", jumping, 120, 14, 14},
	{"dungeon", "dungeon", "dungeons", walking, 56, 36, 14},
	{"island", "island", "hex islands", walking, 36, 28, 22},
	{"arena", "to-order", "boards on which 2 pursuers need just 12 turns", chasing, 12, 12, 32},
}

func (a *app) demoCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Generate, prove and draw maps from the built-in examples, and play a chase",
		Long: `Generate maps from the built-in examples, prove that they can be played, and draw
them. Then film a run with a game's own movement, draw a part of an endless world, and
play a chase. The examples are written too, as DIR/examples, to start your own from.`,
		Example: "  quarry demo\n  quarry demo --out tour --seed 7",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context(), out) },
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the folder `DIR` to write in (default: quarry-demo, or the next free name)")
	a.commonFlags(cmd)
	hideFlags(cmd, "legend", "grid", "shard", "jobs")
	return cmd
}

func (a *app) demo(ctx context.Context, out string) error {
	if out == "" {
		out = a.freeName("quarry-demo", "")
	}
	a.theSeed()
	if err := a.writeExamples(filepath.Join(out, "examples")); err != nil {
		return err
	}
	for _, s := range showings {
		if err := a.show(ctx, s, filepath.Join(out, s.name)); err != nil {
			return err
		}
	}
	for _, show := range []func(context.Context, string) error{a.showRun, a.showEndless, a.showChase} {
		if err := show(ctx, out); err != nil {
			return err
		}
	}
	a.say("open the pictures in %s; from that folder you can also run the examples of any --help, or try quarry workshop", out)
	return nil
}

func (a *app) show(ctx context.Context, s showing, dir string) error {
	like, err := demoExamples(s.set, filepath.Dir(dir))
	if err != nil {
		return err
	}
	model, err := generate.Learn(ctx, like, generate.LearnOptions{})
	if err != nil {
		return err
	}
	req := generate.Request{Width: s.width, Height: s.height, Seed: a.theSeed()}
	req = s.book.Order(ctx, model, req, rulebook.OrderOptions{})
	maps, err := a.saveMaps(ctx, model, req, shown, dir)
	if err != nil {
		return err
	}
	list, err := judgeAll(ctx, maps, &s.book)
	if err == nil {
		_, err = a.drawChecked(dir+".png", list, &s.book, s.cell)
	}
	if err != nil {
		return err
	}
	what := fmt.Sprintf("%d %s, learned from %d and proven by the rule %s", shown, s.what, len(like), s.book.Names()[0])
	return a.demoResult(dir+".png", dir, what)
}

// demoExamples returns a set of examples. Those with art are read from the demo's folder, so that
// the maps refer to the tileset that was written there.
func demoExamples(set, out string) ([]*tilemap.Map, error) {
	maps, err := builtin.Maps(set)
	for i := 0; err == nil && i < len(maps) && maps[i].Origin().Details != nil; i++ {
		maps[i], err = mapfile.Options{Legend: maps[i].Legend()}.Read(filepath.Join(out, "examples", set, maps[i].Origin().File))
	}
	return maps, err
}

func (a *app) demoResult(picture, dir, what string) error {
	return a.result(struct {
		File   string `json:"file"`
		Folder string `json:"folder"`
		What   string `json:"what"`
	}{picture, dir, what}, picture+": "+what)
}

// writeExamples copies the built-in examples to a folder.
func (a *app) writeExamples(dir string) error {
	return fs.WalkDir(examples.FS, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, _ := examples.FS.ReadFile(path) // it has just been listed
		return a.write(filepath.Join(dir, path), data)
	})
}

// saveMaps generates maps, writes them, and returns them as read from their files.
func (a *app) saveMaps(ctx context.Context, model *generate.Model, req generate.Request, count int, dir string) ([]*tilemap.Map, error) {
	generator, err := model.Generator(ctx, req)
	if err != nil {
		return nil, err
	}
	names := generateFlags{out: dir, format: model.Format()}
	maps := make([]*tilemap.Map, count)
	for i := range maps {
		m, err := generator.Map(ctx, i)
		if err != nil {
			return nil, err
		}
		data, err := mapfile.Encode(names.path(i), m)
		if err != nil {
			return nil, err
		}
		if err := a.write(names.path(i), data); err != nil {
			return nil, err
		}
		if maps[i], err = (mapfile.Options{Legend: model.Legend()}).Parse(names.path(i), data); err != nil {
			return nil, err
		}
	}
	return maps, nil
}
