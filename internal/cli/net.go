package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/draw/netplot"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

func (a *app) netCommand() *cobra.Command {
	cmd := group("net", "Export, run, analyse and draw the generator as a Petri net")
	cmd.AddCommand(a.netExportCommand(), a.netRunCommand(), a.netAnalyzeCommand(), a.netDrawCommand())
	return cmd
}

// readNet reads a PNML file. The second result is nil unless it is a map net.
func (a *app) readNet(ctx context.Context, file string) (*petri.Net, *mapnet.Net, error) {
	a.remember(file)
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return nil, nil, usage("name a PNML file", "%s is a folder", file)
	}
	f, err := os.Open(file)
	if err != nil {
		fault := textio.Unreadable(err)
		return nil, nil, &tilemap.InputError{File: file, Cause: fault.Cause, Mend: fault.Mend}
	}
	defer func() { _ = f.Close() }() // only read
	a.startProgress("reading", 1)
	defer a.endProgress()
	net, warnings, err := petri.Read(ctx, file, f)
	if err != nil {
		return nil, nil, err
	}
	for _, w := range warnings {
		a.say("warning: %s", w)
	}
	ours, err := mapnet.Open(file, net)
	return net, ours, err
}

func (a *app) netExportCommand() *cobra.Command {
	var flags learnFlags
	var size sizeFlag
	var out string
	cmd := &cobra.Command{
		Use:   "export MODEL|EXAMPLE... --size WxH --out NET.pnml",
		Short: "Write a model's chain as a Petri net in PNML",
		Long: `Write the net that draws a model's maps of one size: a Start place, and for each cell
an Enable place, a place for each tile, and a weighted transition for each context
and tile. Its size is worked out first, and one past the limit is refused.`,
		Example: "  quarry net export examples/dungeon --legend examples/dungeon/legend.json " +
			"--context paper --size 12x8 --out dungeon.pnml",
		Args: needs("a model or example maps"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usage("add --out NET.pnml", "export needs a file to write")
			}
			args = flags.takeSymmetry(args)
			model, err := a.model(cmd.Context(), args, flags)
			if err := cmp.Or(err, a.mayWrite(out)); err != nil {
				return err
			}
			a.startProgress("exporting", 1)
			n, err := api.BuildNet(cmd.Context(), model, size.width, size.height, out)
			if err == nil {
				err = a.stream(out, func(w io.Writer) error { return n.Write(cmd.Context(), w) })
			}
			if err != nil {
				return err
			}
			written := api.SizeOfNet(out, n.Net)
			return a.result(written, written.String())
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `NET`.pnml to write")
	cmd.Flags().Var(&size, "size", "of the map, as `WxH` (default: the first example's)")
	flags.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs")
	return cmd
}

func (a *app) netDrawCommand() *cobra.Command {
	var flags learnFlags
	var out string
	cmd := &cobra.Command{
		Use:   "draw [NET.pnml|MODEL|EXAMPLE...] --out DIR|FILE",
		Short: "Draw one cell's subnet for ns0, both kinds of ns1, and ns2",
		Long: `Draw the subnets of the four cells at a map's bottom left, which are the paper's four
cases. A folder gets an SVG and a DOT file for each; a FILE.svg, .png or .dot gets all
four. With no input, the chain is the paper's context on a map of two tiles.`,
		Example: "  quarry net draw --out cases\n  quarry net draw dungeon.pnml --out cases.svg",
		RunE: func(cmd *cobra.Command, args []string) error {
			args = flags.takeSymmetry(args)
			n, err := a.netToDraw(cmd.Context(), args, flags)
			if err != nil {
				return err
			}
			return a.drawNet(cmd.Context(), n, cmp.Or(out, a.freeName("quarry-net", "")))
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `DIR` or FILE to write (default: quarry-net, or the next free name)")
	flags.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs")
	return cmd
}

func (a *app) netToDraw(ctx context.Context, args []string, flags learnFlags) (*mapnet.Net, error) {
	var model *generate.Model
	var err error
	switch {
	case len(args) == 1 && slices.Contains([]string{".pnml", ".xml"}, strings.ToLower(filepath.Ext(args[0]))):
		_, n, err := a.readNet(ctx, args[0])
		if err == nil && n == nil {
			err = notMapNet(args[0], "has no cells to draw")
		}
		return n, err
	case len(args) > 0:
		model, err = a.model(ctx, args, flags)
	default:
		maps, _ := builtin.Maps("arena") // Learn refuses none
		model, err = generate.Learn(ctx, maps, generate.LearnOptions{Context: generate.ContextPaper})
	}
	if err != nil {
		return nil, err
	}
	return api.BuildNet(ctx, model, 2, 2, "")
}

func notMapNet(file, so string) error {
	return &tilemap.InputError{File: file, Cause: "this net does not describe a map, so it " + so, Mend: "use one from quarry net export"}
}

// A netDrawing is one file of subnets.
type netDrawing struct {
	file    string
	subnets []mapnet.Subnet
}

func (a *app) drawNet(ctx context.Context, n *mapnet.Net, out string) error {
	s, err := n.Check(ctx)
	if err != nil {
		return err
	}
	var drawings []netDrawing
	for _, sub := range s.Cases() {
		if len(sub.Transitions) > netplot.MaxTransitions {
			const cause = "%s has %d transitions, and a drawing takes up to %d"
			return &tilemap.LimitError{
				Cause: fmt.Sprintf(cause, sub.Title, len(sub.Transitions), netplot.MaxTransitions),
				Mend:  "merge some tiles",
			}
		}
		for _, ext := range []string{".svg", ".dot"} {
			drawings = append(drawings, netDrawing{filepath.Join(out, sub.Name+ext), []mapnet.Subnet{sub}})
		}
	}
	if slices.Contains([]string{".svg", ".png", ".dot"}, strings.ToLower(filepath.Ext(out))) {
		drawings = []netDrawing{{out, s.Cases()}}
	}
	if err := a.together(func() error { return a.writeNetDrawings(n.Net, drawings) }); err != nil {
		return err
	}
	for _, d := range drawings {
		if err := a.result(map[string]string{"file": d.file}, d.file); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) writeNetDrawings(net *petri.Net, drawings []netDrawing) (err error) {
	for _, d := range drawings {
		if strings.EqualFold(filepath.Ext(d.file), ".dot") {
			err = a.write(d.file, netplot.DOT(net, d.subnets))
		} else {
			err = a.writePicture(d.file, netplot.Subnets(net, d.subnets))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
