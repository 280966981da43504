package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// learnFlags say how to learn.
type learnFlags struct{ context, symmetry string }

func (l *learnFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&l.context, "context", "", "what a cell depends on, as a `KIND`: auto (the default) or paper (left and below)")
	f.StringVar(&l.symmetry, "symmetry", "", "also learn from mirrored and turned examples; `KIND` is mirror, all, or auto,"+
		" which only mirrors a side view")
	f.Lookup("symmetry").NoOptDefVal = string(generate.SymmetryAuto)
}

// takeSymmetry lets "--symmetry mirror" mean "--symmetry=mirror". The flag's value
// is optional, so the parser leaves that word among the arguments.
func (l *learnFlags) takeSymmetry(args []string) []string {
	kinds := []generate.Symmetry{generate.SymmetryNone, generate.SymmetryMirror, generate.SymmetryAll, generate.SymmetryAuto}
	i := slices.IndexFunc(args, func(arg string) bool {
		_, err := os.Stat(arg)
		return err != nil && slices.Contains(kinds, generate.Symmetry(strings.ToLower(arg)))
	})
	if i < 0 || l.symmetry != string(generate.SymmetryAuto) || len(args) == 1 {
		return args
	}
	l.symmetry = args[i]
	return slices.Concat(args[:i], args[i+1:])
}

func (a *app) learnCommand() *cobra.Command {
	var flags learnFlags
	var out string
	cmd := &cobra.Command{
		Use:   "learn EXAMPLE... --out MODEL",
		Short: "Learn a model from example maps",
		Long:  "Learn a model from example maps, given as files or folders. The model carries the legend.",
		Example: `  quarry learn examples/dungeon --legend examples/dungeon/legend.json --out dungeon.model
  quarry learn examples/tiled --solid-layer Walls --symmetry --out stone.model`,
		Args: needs("example maps"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usage("add --out MODEL", "learn needs a file to write")
			}
			args = flags.takeSymmetry(args)
			return a.learnTo(cmd.Context(), args, flags, out)
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `MODEL` file to write")
	flags.register(cmd)
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "jobs")
	return cmd
}

func (a *app) learnTo(ctx context.Context, args []string, flags learnFlags, out string) error {
	learned, err := a.learn(ctx, args, flags)
	if err != nil {
		return err
	}
	model := learned.Model
	if a.legendFile != "" {
		a.warnOfTiles(args[0], model.Examples()[0])
	}
	a.warnOfArt(out, model.Examples()[0])
	data, err := model.Encode(out)
	if err != nil {
		return err
	}
	if err := a.write(out, data); err != nil {
		return err
	}
	fields := struct {
		File string `json:"file"`
		*api.LearnResult
	}{out, learned}
	return a.result(fields, fmt.Sprintf("%s: %v", out, model))
}

func (a *app) learn(ctx context.Context, args []string, flags learnFlags) (*api.LearnResult, error) {
	examples, err := a.readExamples(args)
	if err != nil {
		return nil, err
	}
	a.startProgress("learning", 1)
	learned, err := api.Learn(ctx, api.LearnRequest{Examples: examples, Context: flags.context, Symmetry: flags.symmetry})
	a.endProgress()
	if err != nil {
		return nil, err
	}
	a.sayAll(learned.Notes)
	return learned, nil
}

// model reads the model that args name, or learns one from the examples that they name.
func (a *app) model(ctx context.Context, args []string, flags learnFlags) (*generate.Model, error) {
	for _, arg := range args {
		if !regularFile(arg) {
			continue
		}
		data, _ := textio.ReadFile(arg) // reading it as a map will say what is wrong
		if !markov.IsFile(data) {
			continue
		}
		if len(args) > 1 {
			return nil, usage("give one model, or only examples", "%s is a model, and cannot be mixed with other inputs", arg)
		}
		a.remember(arg)
		model, err := generate.ParseModel(arg, data)
		if err != nil {
			return nil, err
		}
		a.warnOfArt(arg, model.Examples()[0])
		return model, a.agreesWith(model, arg, flags)
	}
	learned, err := a.learn(ctx, args, flags)
	if err != nil {
		return nil, err
	}
	return learned.Model, nil
}

// warnOfArt says so if the maps of a model or a net would lack their art, as they do once
// it is moved. Maps can still be made, for a machine that has the art.
func (a *app) warnOfArt(file string, m *tilemap.Map) {
	var bad *tilemap.InputError
	if errors.As(scenery.Find(m, a.openReferred), &bad) {
		a.say("warning: %s: its maps cannot have their art: %s; %s", file, bad.Cause, bad.Mend)
	}
}

// agreesWith refuses flags that would change a model which is already learned.
func (a *app) agreesWith(model *generate.Model, file string, flags learnFlags) error {
	const mend = "leave that out, or pass it with the examples themselves"
	o, err := a.mapOptions()
	switch {
	case err != nil:
		return err
	case flags != learnFlags{}:
		return usage(mend, "%s is already learned, so --context and --symmetry cannot change it", file)
	case o.Grid != "" && o.Grid != model.Grid():
		return usage(mend, "%s was learned on %s, so --grid cannot change that", file, model.Grid())
	case o.SolidLayers != nil:
		return usage(mend, "%s carries its own legend, so --solid-layer cannot change it", file)
	case o.Legend == nil:
		return nil
	}
	derived := map[string][]string{}
	if model.Examples()[0].Origin().Details != nil {
		for _, name := range model.Legend().Names() {
			derived[name], _ = model.Legend().Tags(name)
		}
	}
	given, _ := o.Legend.With(derived).MarshalJSON() // maps and lists of text always encode
	if own, _ := model.Legend().MarshalJSON(); string(own) != string(given) {
		return usage(mend, "%s carries its own legend, which differs from %s", file, a.legendFile)
	}
	return nil
}
