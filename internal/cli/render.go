package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

type renderFlags struct {
	rules ruleFlags
	out   string
	cell  int
	world bool
	wrap  wrapFlag
}

func (a *app) renderCommand() *cobra.Command {
	var r renderFlags
	cmd := &cobra.Command{
		Use:   "render MAP... --out FILE.png|svg|gif",
		Short: "Draw maps, with their proofs on top",
		Long: `Draw a map, or several as a contact sheet. With --rule, the proof is drawn on top:
the path as a line, traps as crosses, and the cells at fault tinted. A chase is a heat
map of how long an evader lasts from each cell.

A platformer whose legend has a movement shows the true arcs and the body. If it cannot
be finished, all that can be reached is shaded, and the nearest miss is drawn in amber.
A .gif films the path of one map.

A Tiled .world or an LDtk project is drawn as one picture, with each level in its place.`,
		Example: `  quarry render examples/island --legend examples/island/legend.json --out islands.svg
  quarry render levels --legend examples/meadow/legend.json --rule platformer --out levels.png`,
		Args: needs("maps"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.render(cmd.Context(), args, &r) },
	}
	cmd.Flags().StringVarP(&r.out, "out", "o", "", "the picture to write: a `FILE` that ends in .png, .svg or .gif")
	r.rules.register(cmd, "draw the proof of this `RULE`")
	cmd.Flags().IntVar(&r.cell, "cell", 0, "the size of a cell in `PIXELS` (default: to suit a screen)")
	cmd.Flags().BoolVar(&r.world, "world", false, "draw each project or .world file as one picture, as by default; =false makes a sheet")
	cmd.Flags().Var(&r.wrap, "wrap", "let the rule cross the edges of each map along these `AXES`: x, y or xy")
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
	book, err := r.rules.book(api.Checking)
	if err != nil {
		return err
	}
	if r.drawsWorld(args, book) {
		picture, maps, err := a.renderWorlds(ctx, args, r)
		if err == nil {
			return a.reportPicture(r.out, maps, picture)
		}
		if r.world || ctx.Err() != nil { // otherwise levels that do not fit in one picture may still make a sheet
			return err
		}
	}
	maps, err := a.readMaps(args)
	for i := 0; i < len(maps) && err == nil; i++ {
		maps[i], err = api.Wrapped(maps[i], r.wrap.Wrap)
	}
	if err != nil {
		return err
	}
	if err := a.mayRender(r.out, maps, book); err != nil {
		return err
	}
	for _, m := range maps {
		if len(book.Names()) > 0 || a.legendFile != "" {
			a.warnOfTiles(m.Origin().File, m)
		}
	}
	a.startProgress("drawing", 1)
	list, err := judgeAll(ctx, maps, book)
	if err != nil {
		return err
	}
	var picture *render.Picture
	if isFilm(r.out) {
		picture, err = a.filmChecked(ctx, r.out, list[0], book, r.cell)
	} else {
		picture, err = a.drawChecked(r.out, list, book, r.cell)
	}
	if err != nil {
		return err
	}
	return a.reportPicture(r.out, len(maps), picture)
}

func (a *app) reportPicture(file string, maps int, picture *render.Picture) error {
	return a.result(struct {
		File   string `json:"file"`
		Maps   int    `json:"maps"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
	}{file, maps, picture.Width, picture.Height}, file)
}

func isFilm(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") }

func (a *app) mayRender(path string, maps []*tilemap.Map, book *rulebook.Book) error {
	switch {
	case !isFilm(path):
		return a.mayDraw(path)
	case len(maps) != 1:
		return usage("give one, or write a .png", "a .gif films one map, and there are %d", len(maps))
	case book.Has("chase") || len(book.Names()) == 0:
		return usage("add --rule platformer or --rule walk; quarry chase films a chase", "a .gif films the path of a proof")
	}
	return a.mayWrite(path)
}

func (a *app) filmChecked(ctx context.Context, path string, c checked, book *rulebook.Book, cell int) (*render.Picture, error) {
	side := book.Has("platformer") || markov.SeenFromSide([]*tilemap.Map{c.m})
	data, picture, err := film.RunGIF(ctx, c.m, filepath.Base(printable(c.file)), side, &c.Judgement, cell)
	if err != nil {
		return nil, err
	}
	return picture, a.write(path, data)
}

func judgeAll(ctx context.Context, maps []*tilemap.Map, book *rulebook.Book) (list []checked, err error) {
	for _, m := range maps {
		c := checked{file: m.Origin().File, m: m}
		if c.Judgement, err = book.Judge(ctx, m); err != nil {
			return nil, err
		}
		list = append(list, c)
	}
	return list, nil
}

// panelsOf titles maps by their files, and draws any verdicts on them.
func panelsOf(list []checked, book *rulebook.Book) ([]render.Panel, error) {
	var maps []*tilemap.Map
	var panels []render.Panel
	for _, c := range list {
		maps = append(maps, c.m)
	}
	side := book.Has("platformer") || markov.SeenFromSide(maps)
	oneFolder := !slices.ContainsFunc(list, func(c checked) bool { return filepath.Dir(c.file) != filepath.Dir(list[0].file) })
	for _, c := range list {
		title := printable(c.file)
		judged := &c.Judgement
		if oneFolder {
			title = filepath.Base(title)
		}
		if len(book.Names()) == 0 {
			judged = nil
		}
		panel, err := film.Panel(c.m, title, side, judged)
		panels = append(panels, panel)
		if err != nil {
			return nil, err
		}
	}
	return panels, nil
}

func sheetOf(list []checked, book *rulebook.Book, cell int) (*render.Picture, error) {
	panels, err := panelsOf(list, book)
	if err != nil {
		return nil, err
	}
	return render.Sheet(panels, cell)
}

func (a *app) drawChecked(path string, list []checked, book *rulebook.Book, cell int) (*render.Picture, error) {
	picture, err := sheetOf(list, book, cell)
	if err != nil {
		return nil, err
	}
	return picture, a.writePicture(path, picture)
}
