package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/batch"
)

// waitingCommands may wait for the user, so they show progress only for the parts that are work.
var waitingCommands = []string{"workshop", "chase"}

// commonFlags gives a command the flags that every command has.
func (a *app) commonFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVar(&a.legendFile, "legend", "", "JSON `FILE` that says what the tiles mean")
	f.StringVar(&a.gridName, "grid", "",
		"`GRID`: square4, square8, hex-odd-r, hex-even-r, hex-odd-q or hex-even-q (default: the legend's, or square4)")
	f.StringArrayVar(&a.solidLayers, "solid-layer", nil, "all that is on the Tiled or LDtk layer `NAME` is solid; may be repeated")
	f.Var(&a.seed, "seed", "the same `N` gives the same result (default: a fresh one, printed)")
	f.Var(&a.shard, "shard", "do only part `I/N` of the batch, with I from 0")
	f.IntVar(&a.jobs, "jobs", 0, "work on `N` cores (default: all)")
	f.BoolVar(&a.json, "json", false, "print one JSON object a line")
	f.BoolVar(&a.force, "force", false, "overwrite files")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if f.Lookup("shard").Hidden && a.shard.Count > 1 {
			return usage("leave out --shard", "%s cannot be divided into shards", cmd.Name())
		}
		if a.jobs < 0 || a.jobs > 4096 {
			return usage("give from 1 to 4096", "--jobs cannot be %d", a.jobs)
		}
		if a.jobs == 0 {
			a.jobs = runtime.GOMAXPROCS(0)
		}
		a.watchProgress(cmd, args)
		return a.protectStreams(args)
	}
}

// watchProgress has a command's progress shown, if there is a terminal on which nobody is typing its input.
func (a *app) watchProgress(cmd *cobra.Command, args []string) {
	if !isTerminal(a.stderr) || slices.Contains(args, "-") && isTerminal(a.stdin) {
		return
	}
	idle := "working"
	if slices.Contains(waitingCommands, cmd.Name()) {
		idle = ""
	}
	a.bar = newProgress(cmd.Context(), a.stderr, idle)
}

// refuseDashedFiles refuses the name of a file that would be read as flags, as -old.txt is read as -o ld.txt.
func refuseDashedFiles(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args) // running the command reports a fault
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		if !strings.HasPrefix(arg, "-") || arg == "-" {
			continue
		}
		flag := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--"))
		if len(arg) == 2 {
			flag = cmd.Flags().ShorthandLookup(arg[1:])
		}
		if flag != nil && flag.NoOptDefVal == "" {
			i++ // its value may begin with anything
		}
		if _, err := os.Stat(fileOf(arg)); err == nil && flag == nil {
			return usage("write it as "+shellWord("./"+arg), "the name %s begins with a dash, so it is read as a flag", arg)
		}
	}
	return nil
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./#+,=@-]*$`)

// shellWord returns a text as it must be typed for a shell to take it as one word.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// hideFlags keeps out of a command's help the common flags that have no effect on it.
func hideFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().Lookup(name).Hidden = true
		if name == "legend" {
			hideFlags(cmd, "solid-layer")
		}
	}
}

type seedFlag struct {
	value uint64
	set   bool
}

func (*seedFlag) Type() string { return "N" }

func (s *seedFlag) String() string {
	if !s.set {
		return ""
	}
	return strconv.FormatUint(s.value, 10)
}

func (s *seedFlag) Set(text string) (err error) {
	s.value, err = strconv.ParseUint(text, 10, 64)
	if err != nil {
		return errors.New("a seed is a whole number from 0 up")
	}
	s.set = true
	return nil
}

// theSeed returns the user's seed, or makes one and says which.
func (a *app) theSeed() uint64 {
	if !a.seed.set {
		a.seed = seedFlag{rand.Uint64N(1_000_000_000), true}
		a.say("seed %d; pass --seed %[1]d to repeat this run", a.seed.value)
	}
	return a.seed.value
}

type shardFlag struct{ batch.Shard }

func (*shardFlag) Type() string   { return "I/N" }
func (*shardFlag) String() string { return "" }

func (s *shardFlag) Set(text string) error {
	i, n, ok := twoNumbers(text, "/")
	if !ok || i < 0 || i >= n || n > 1<<30 {
		return errors.New("write it as I/N with I from 0 to N-1, such as 0/4")
	}
	s.Shard = batch.Shard{Index: i, Count: n}
	return nil
}

func twoNumbers(text, separator string) (a, b int, ok bool) {
	first, second, _ := strings.Cut(text, separator)
	a, errA := strconv.Atoi(strings.TrimSpace(first))
	b, errB := strconv.Atoi(strings.TrimSpace(second))
	return a, b, errA == nil && errB == nil
}

type sizeFlag struct{ width, height int }

func (*sizeFlag) Type() string { return "WxH" }

func (s *sizeFlag) String() string {
	if s.width == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.width, s.height)
}

func (s *sizeFlag) Set(text string) error {
	w, h, ok := twoNumbers(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !ok || w < 1 || h < 1 {
		return errors.New("write it as width x height, both from 1, such as 200x14")
	}
	s.width, s.height = w, h
	return nil
}
