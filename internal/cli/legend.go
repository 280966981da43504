package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

func (a *app) legendCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "legend MAP... --out FILE",
		Short: "Write a starter legend, and a sheet that shows each of its tiles",
		Long: `List every layer, class and property of some maps, with a count and a guess at what it means.
Write those guesses as a legend for you to correct, and beside it a PNG sheet of the tiles.
With --legend, the entries of that file are kept, and only the rest is guessed.`,
		Example: "  quarry legend examples/dungeon --out legend.json",
		Args:    needs("maps"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.starterLegend(args, out) },
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the legend `FILE` to write; the sheet is the same with .png")
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs")
	return cmd
}

func (a *app) starterLegend(args []string, out string) error {
	sheet := strings.TrimSuffix(out, filepath.Ext(out)) + ".png"
	if out == "" || strings.EqualFold(out, sheet) {
		return usage("add --out legend.json", "legend needs a JSON file to write")
	}
	maps, err := a.readMaps(args)
	if err := cmp.Or(err, a.mayWrite(out), a.mayWrite(sheet)); err != nil {
		return err
	}
	result, err := api.StarterLegend(a.ctx, maps)
	if err != nil {
		return err
	}
	picture, err := result.Sheet(printable)
	var missingArt *tilemap.InputError
	if errors.As(err, &missingArt) {
		a.say("warning: the sheet of tiles is not drawn: %v", err)
		sheet = ""
	} else if err != nil {
		return err
	}
	if err := a.together(func() error { return a.writeLegend(out, result.Text, sheet, picture) }); err != nil {
		return err
	}
	summary := words.Count(result.Tiles, "tile")
	if sheet != "" {
		summary += ", shown in " + sheet
	}
	task := "correct the guesses"
	if !result.HasWalls() {
		task = `tag the walls "solid" and ` + task
	}
	summary = fmt.Sprintf("%s: %s; %s, then pass --legend %[1]s", out, summary, task)
	return a.result(struct {
		File  string `json:"file"`
		Sheet string `json:"sheet"`
		*api.LegendResult
	}{out, sheet, result}, result.Table()+summary)
}

func (a *app) writeLegend(out string, text []byte, sheet string, picture *render.Picture) error {
	if err := a.write(out, text); err != nil || sheet == "" {
		return err
	}
	return a.writePicture(sheet, picture)
}
