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
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/draw/netplot"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/petri"
	"github.com/quarry-maps/quarry/internal/petri/mapnet"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/internal/words"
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
	f, err := os.Open(file)
	if info, _ := os.Stat(file); err == nil && info != nil && info.IsDir() {
		return nil, nil, cmp.Or(f.Close(), usage("name a PNML file", "%s is a folder", file))
	} else if err != nil {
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

// buildNet returns a model's net, by default for its first example's size.
func buildNet(ctx context.Context, model *generate.Model, size sizeFlag, file string) (*mapnet.Net, error) {
	data, err := model.Encode("")
	if err != nil {
		return nil, err
	}
	chain, err := markov.Decode("", data)
	if err != nil {
		return nil, err
	}
	return mapnet.Build(ctx, chain, cmp.Or(size.width, chain.Examples[0].Width), cmp.Or(size.height, chain.Examples[0].Height), file)
}

// A netSize is the fields that several results share.
type netSize struct {
	File        string `json:"file"`
	Places      int    `json:"places"`
	Transitions int    `json:"transitions"`
	Arcs        int    `json:"arcs"`
}

func sizeOf(file string, n *petri.Net) netSize {
	return netSize{file, len(n.Places), len(n.Transitions), n.Arcs()}
}

func (s netSize) String() string {
	return fmt.Sprintf("%s: %s, %s, %s", s.File, words.Count(s.Places, "place"), words.Count(s.Transitions, "transition"), words.Count(s.Arcs, "arc"))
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
		Example: "  quarry net export examples/dungeon --legend examples/dungeon/legend.json --context paper --size 12x8 --out dungeon.pnml",
		Args:    needs("a model or example maps"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usage("add --out NET.pnml", "export needs a file to write")
			}
			args = flags.takeSymmetry(args)
			model, err := a.model(cmd.Context(), args, flags)
			if err = cmp.Or(err, a.mayWrite(out)); err != nil {
				return err
			}
			a.startProgress("exporting", 1)
			n, err := buildNet(cmd.Context(), model, size, out)
			if err == nil {
				err = a.stream(out, func(w io.Writer) error { return n.Write(cmd.Context(), w) })
			}
			if err != nil {
				return err
			}
			return a.result(sizeOf(out, n.Net), sizeOf(out, n.Net).String())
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
			err = notOurs(args[0], "has no cells to draw")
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
	return buildNet(ctx, model, sizeFlag{2, 2}, "")
}

func notOurs(file, so string) error {
	return &tilemap.InputError{File: file, Cause: "this net does not describe a map, so it " + so, Mend: "use one from quarry net export"}
}

func (a *app) drawNet(ctx context.Context, n *mapnet.Net, out string) error {
	s, err := n.Check(ctx)
	if err != nil {
		return err
	}
	var files []string
	var parts [][]mapnet.Subnet
	for _, sub := range s.Cases() {
		if len(sub.Transitions) > netplot.MaxTransitions {
			return &tilemap.LimitError{Cause: fmt.Sprintf("%s has %d transitions, and a drawing takes up to %d", sub.Title, len(sub.Transitions), netplot.MaxTransitions), Mend: "merge some tiles"}
		}
		files, parts = append(files, filepath.Join(out, sub.Name+".svg"), filepath.Join(out, sub.Name+".dot")), append(parts, []mapnet.Subnet{sub}, []mapnet.Subnet{sub})
	}
	if slices.Contains([]string{".svg", ".png", ".dot"}, strings.ToLower(filepath.Ext(out))) {
		files, parts = []string{out}, [][]mapnet.Subnet{s.Cases()}
	}
	for _, file := range files {
		err = cmp.Or(err, a.mayWrite(file))
	}
	for i := 0; i < len(files) && err == nil; i++ {
		if strings.EqualFold(filepath.Ext(files[i]), ".dot") {
			err = a.write(files[i], netplot.DOT(n.Net, parts[i]))
		} else {
			err = a.writePicture(files[i], netplot.Subnets(n.Net, parts[i]))
		}
		if err == nil {
			err = a.result(map[string]string{"file": files[i]}, files[i])
		}
	}
	return err
}
