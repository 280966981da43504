package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

func (a *app) legendCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "legend MAP... --out FILE",
		Short: "Write a starter legend, and a sheet that shows each of its tiles",
		Long: `Write a legend that lists every tile of some maps, with what their files already say,
and beside it a PNG sheet of the tiles. Then tag the walls "solid".`,
		Example: "  quarry legend examples/dungeon --out legend.json",
		Args:    needs("maps"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.starterLegend(args, out) },
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the legend `FILE` to write; the sheet is the same with .png")
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs")
	return cmd
}

// A specimen is one entry of a legend, with a map that has it.
type specimen struct {
	key, name string
	part      stack.Part
	in        *tilemap.Map
}

// specimens returns the parts of some maps' stacks, and their other tiles, each once.
func specimens(maps []*tilemap.Map) (list []specimen) {
	seen := map[string]bool{}
	for _, m := range maps {
		for _, name := range m.Names() {
			own := []specimen{{key: name, name: name, in: m}}
			if parts, _ := stack.Parse(name); parts != nil {
				own = nil
				for _, p := range parts {
					p.Flags = 0
					own = append(own, specimen{p.Key(), p.String(), p, m})
				}
			}
			for _, s := range own {
				if !seen[s.key] {
					seen[s.key], list = true, append(list, s)
				}
			}
		}
	}
	slices.SortFunc(list, func(a, b specimen) int {
		return cmp.Or(cmp.Compare(a.part.Tileset, b.part.Tileset), a.part.ID-b.part.ID, len(a.key)-len(b.key), cmp.Compare(a.key, b.key))
	})
	return list
}

func (a *app) starterLegend(args []string, out string) error {
	sheet := strings.TrimSuffix(out, filepath.Ext(out)) + ".png"
	if out == "" || strings.EqualFold(out, sheet) {
		return usage("add --out legend.json", "legend needs a JSON file to write")
	}
	maps, err := a.readMaps(args)
	if err = cmp.Or(err, a.mayWrite(out), a.mayWrite(sheet)); err != nil {
		return err
	}
	catalog := scenery.Catalog{Bare: true}
	list := specimens(maps)
	legend, tags, panels := maps[0].Legend(), map[string][]string{}, make([]render.Panel, len(list))
	for i, s := range list {
		tags[s.key], _ = s.in.Legend().Tags(s.key)
		spec := s.in.Spec()
		spec.Width, spec.Height, spec.Names, spec.Tiles, spec.Origin.File = 1, 1, []string{s.name}, []tilemap.Tile{0}, ""
		if panels[i].Map, err = tilemap.New(spec); err == nil {
			panels[i].Scene, err = catalog.Of(panels[i].Map)
		}
		if panels[i].Title = printable(s.key); err != nil {
			return err
		}
		if s.part.Tileset == "" {
			panels[i].Title = fmt.Sprintf("%d: %s", i+1, panels[i].Title)
		}
	}
	picture, err := render.Sheet(panels, 56)
	if err != nil {
		return err
	}
	if err := cmp.Or(a.write(out, legendText(legend.With(tags), list, maps[0])), a.writePicture(sheet, picture)); err != nil {
		return err
	}
	return a.result(struct {
		File  string `json:"file"`
		Sheet string `json:"sheet"`
		Tiles int    `json:"tiles"`
	}{out, sheet, len(list)}, fmt.Sprintf(`%s: %s, shown in %s; tag the walls "solid", then pass --legend %[1]s`, out, words.Count(len(list), "tile"), sheet))
}

// legendText writes a legend to be edited: a tile on each line, in the order of the sheet.
func legendText(l *tilemap.Legend, list []specimen, first *tilemap.Map) []byte {
	text := func(v any) string {
		var out strings.Builder
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v) // text and numbers cannot fail
		return strings.TrimSpace(out.String())
	}
	var keys, lines []string
	for _, s := range list {
		keys = append(keys, s.key)
	}
	for _, key := range slices.Concat(keys, slices.DeleteFunc(l.Names(), func(name string) bool { return slices.Contains(keys, name) })) {
		tags, _ := l.Tags(key)
		lines = append(lines, "    "+text(key)+": "+text(orEmpty(tags)))
	}
	var rest map[string]any
	_ = json.Unmarshal([]byte(text(l)), &rest) // it was just written
	if delete(rest, "tiles"); first.Origin().Details == nil {
		rest["grid"] = first.Grid()
	}
	return fmt.Appendf(nil, "%s,\n  \"tiles\": {\n%s\n  }\n}\n", strings.TrimSuffix(text(rest), "}"), strings.Join(lines, ",\n"))
}
