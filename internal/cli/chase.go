package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

type chaseFlags struct {
	matchFlags
	memory      memoryFlag
	maxTurns    int
	moreTurns   int
	edits       editsFlag
	replay, gif string
}

const mostTurns = 1_000_000

func (a *app) chaseCommand() *cobra.Command {
	var f chaseFlags
	cmd := &cobra.Command{
		Use:   "chase MAP|GRAPH|REPLAY",
		Short: "Play a chase, or show a saved one",
		Long: `Play a chase on a map or a graph, and print it. Pieces start where the flags or
the legend's tags say, and otherwise at random. Given a replay, show that instead,
or with --more-turns play on from its end.

After a piece's start may come ,sight=R for a sight of its own, and ,cone=90 with
,facing=180 to narrow its view. Degrees go clockwise from the right.

An AI is auto, lg, fitted, exact, alphabeta, minimax, greedy, trailmax or random.`,
		Example: `  quarry chase examples/arena/courtyard.txt --grid hex-odd-r --gif chase.gif --replay chase.json
  quarry chase examples/arena/courtyard.txt --grid hex-odd-r --pursuers 4 --evaders 3 --sight 3
  quarry chase examples/arena/courtyard.txt --pursuer 0,0,speed=2,fly --evader 9,8 --evader-ai trailmax
  quarry chase examples/arena/courtyard.txt --pursuers 3 --exit 0,0 --exclusive --difficulty 3
  quarry chase --preset paper`,
		Args: f.args("a map, a graph or a replay"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.chase(cmd, args, &f) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar((*string)(&f.request.PursuerAI), "pursuer-ai", "auto", "the pursuers' `AI`")
	flags.StringVar((*string)(&f.request.EvaderAI), "evader-ai", "auto", "the evaders' `AI`")
	flags.IntVar(&f.maxTurns, "max-turns", 1000, "stop after `N` turns")
	flags.IntVar(&f.moreTurns, "more-turns", 0, "play a replay on for `N` turns; give the seed and the AIs that it was played with")
	flags.Var(&f.edits, "edit", "change the match before playing, by `JSON` such as {\"edit\":\"close\",\"at\":[3,4]}; may be repeated")
	flags.IntVar(&f.request.Difficulty, "difficulty", 0, "`N` from 1 for careless pursuers to 5 for their best play (default 5)")
	flags.Var(&f.memory, "memory", "let a table take `SIZE` (default: 256MB for auto, 4GB for exact)")
	flags.StringVar(&f.replay, "replay", "", "save the match in `FILE`.json")
	flags.StringVar(&f.gif, "gif", "", "draw the match in `FILE`.gif")
	a.commonFlags(cmd)
	hideFlags(cmd, "shard")
	return cmd
}

func (a *app) chase(cmd *cobra.Command, args []string, f *chaseFlags) error {
	if err := f.check(); err != nil {
		return err
	}
	from, err := a.matchSource(cmd, args, &f.matchFlags)
	if err != nil {
		return err
	}
	for _, path := range []string{f.replay, f.gif} {
		if err := a.mayWrite(path); err != nil {
			return err
		}
	}
	m, err := a.playOrOpen(cmd, from, f)
	if err != nil {
		return err
	}
	if err := a.together(func() error { return a.writeMatch(cmd.Context(), m, f) }); err != nil {
		return err
	}
	return a.result(m.Result(), describeMatch(m))
}

func (f *chaseFlags) check() error {
	switch {
	case f.maxTurns < 0 || f.maxTurns > mostTurns:
		return usage(fmt.Sprintf("give from 0 to %d", mostTurns), "--max-turns cannot be %d", f.maxTurns)
	case f.moreTurns < 0 || f.moreTurns > mostTurns:
		return usage(fmt.Sprintf("give from 0 to %d", mostTurns), "--more-turns cannot be %d", f.moreTurns)
	case f.gif != "" && !strings.EqualFold(filepath.Ext(f.gif), ".gif"):
		return &tilemap.InputError{File: f.gif, Cause: "this is not the name of a GIF", Mend: "end it in .gif"}
	}
	return distinctOutputs(f.gif, f.replay)
}

// playOrOpen plays a new match on a board, or opens a replay and perhaps plays on.
func (a *app) playOrOpen(cmd *cobra.Command, from source, f *chaseFlags) (m *api.Match, err error) {
	given := cmd.Flags().Changed
	if !given("pursuer-ai") {
		f.request.PursuerAI = ""
	}
	if !given("evader-ai") {
		f.request.EvaderAI = ""
	}
	if given("difficulty") && f.request.Difficulty == 0 {
		return nil, usage("give from 1 to 5", "the difficulty cannot be 0")
	}
	f.request.Memory = int64(f.memory)

	turns := f.maxTurns
	switch {
	case strings.Contains(from.text, `"quarry-replay"`):
		turns = f.moreTurns
		m, err = a.openReplay(cmd, from, f)
	case given("more-turns"):
		err = usage("use --max-turns", "--more-turns is for a replay, and %s is not one", from.file)
	default:
		m, err = a.newMatch(from, &f.matchFlags)
	}
	if err != nil {
		return nil, err
	}
	if err := m.Apply(api.EditRequest{Edits: f.edits}); err != nil {
		return nil, inFile(from.file, err)
	}
	return m, a.playTo(cmd.Context(), m, m.Turns()+turns)
}

func (a *app) openReplay(cmd *cobra.Command, from source, f *chaseFlags) (*api.Match, error) {
	always := strings.Fields("gif replay json force jobs more-turns edit")
	forPlayers := strings.Fields("pursuer-ai evader-ai preset seed difficulty budget move-time driver horizon memory")
	var refusal error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch {
		case slices.Contains(always, flag.Name):
		case flag.Name == "max-turns":
			refusal = usage("use --more-turns to play it on", "--max-turns has no effect on a replay")
		case !slices.Contains(forPlayers, flag.Name):
			refusal = usage("leave it out", "--%s has no effect on a replay, which has its own board, pieces and rules", flag.Name)
		case !cmd.Flags().Changed("more-turns"):
			refusal = usage("leave it out, or add --more-turns", "--%s has no effect on a replay that is only shown", flag.Name)
		}
	})
	if refusal != nil {
		return nil, refusal
	}
	players := f.request.Players
	players.Jobs = a.jobs
	if f.moreTurns > 0 {
		players.Seed = a.theSeed()
	}
	return api.LoadMatch(from.file, []byte(from.text), players)
}

// An editsFlag is a list of edits, each given as JSON.
type editsFlag []chase.Edit

func (*editsFlag) Type() string   { return "JSON" }
func (*editsFlag) String() string { return "" }

func (e *editsFlag) Set(text string) error {
	var edit chase.Edit
	if fault := textio.UnmarshalJSON([]byte(text), &edit); fault != nil {
		return fmt.Errorf(`%s; write it as in {"edit":"close","at":[3,4]}`, fault.Cause)
	}
	*e = append(*e, edit)
	return nil
}

// playTo plays a match up to a turn, and shows its progress.
func (a *app) playTo(ctx context.Context, m *api.Match, last int) error {
	a.startProgress("playing", 0)
	defer a.endProgress()
	for turn := m.Turns() + 1; turn <= last && !m.Over(); turn++ {
		if err := m.PlayTo(ctx, turn); err != nil {
			return err
		}
		a.bar.add(1)
	}
	return nil
}

// writeMatch writes the replay and the animation, if they are asked for.
func (a *app) writeMatch(ctx context.Context, m *api.Match, f *chaseFlags) error {
	if f.replay != "" {
		if err := a.write(f.replay, m.Saved(api.SaveRequest{History: true})); err != nil {
			return err
		}
	}
	if f.gif == "" {
		return nil
	}
	return a.writeFilm(ctx, f.gif, m.Match)
}

func (a *app) writeFilm(ctx context.Context, path string, m *chase.Match) error {
	a.startProgress("drawing", 1)
	defer a.endProgress()
	data, err := film.GIF(ctx, m)
	if err != nil {
		return err
	}
	return a.write(path, data)
}
