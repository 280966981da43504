package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/tilemap"
)

type chaseFlags struct {
	matchFlags
	ai          [2]string
	memory      memoryFlag
	maxTurns    int
	replay, gif string
}

const mostTurns = 1_000_000

func (a *app) chaseCommand() *cobra.Command {
	var f chaseFlags
	cmd := &cobra.Command{
		Use:   "chase MAP|GRAPH|REPLAY",
		Short: "Play a chase, or show a saved one",
		Long: `Play a chase on a map or a graph, and print it. Pieces start where the flags or
the legend's tags say, and otherwise at random. Given a replay, show that instead.

An AI is auto, lg, exact, alphabeta, minimax, greedy, trailmax or random.`,
		Example: `  quarry chase examples/arena/courtyard.txt --grid hex-odd-r --gif chase.gif --replay chase.json
  quarry chase examples/arena/courtyard.txt --grid hex-odd-r --pursuers 4 --evaders 3 --sight 3
  quarry chase examples/arena/courtyard.txt --pursuer 0,0,speed=2,fly --evader 9,8 --evader-ai trailmax
  quarry chase --preset paper`,
		Args: f.args("a map, a graph or a replay"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.chase(cmd, args, &f) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.ai[chase.Pursuers], "pursuer-ai", "auto", "the pursuers' `AI`")
	flags.StringVar(&f.ai[chase.Evaders], "evader-ai", "auto", "the evaders' `AI`")
	flags.IntVar(&f.maxTurns, "max-turns", 1000, "stop after `N` turns")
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
	var m *chase.Match
	if strings.Contains(from.text, `"quarry-replay"`) {
		m, err = openReplay(cmd, from)
	} else {
		m, err = a.playMatch(cmd, from, f)
	}
	if err != nil {
		return err
	}
	if f.replay != "" {
		if err := a.write(f.replay, m.Replay()); err != nil {
			return err
		}
	}
	if err := a.reportMatch(m, *f.options.Work); err != nil || f.gif == "" {
		return err
	}
	return a.writeFilm(cmd.Context(), f.gif, m)
}

func (f *chaseFlags) check() error {
	switch {
	case f.maxTurns < 0 || f.maxTurns > mostTurns:
		return usage(fmt.Sprintf("give from 0 to %d", mostTurns), "--max-turns cannot be %d", f.maxTurns)
	case f.gif != "" && !strings.EqualFold(filepath.Ext(f.gif), ".gif"):
		return &tilemap.InputError{File: f.gif, Cause: "this is not the name of a GIF", Mend: "end it in .gif"}
	case f.gif != "" && filepath.Clean(f.gif) == filepath.Clean(f.replay):
		return usage("name two files", "--gif and --replay are the same")
	}
	return nil
}

func openReplay(cmd *cobra.Command, from source) (*chase.Match, error) {
	var extra string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"gif", "replay", "json", "force", "jobs"}, flag.Name) {
			extra = flag.Name
		}
	})
	if extra != "" {
		return nil, usage("leave it out", "--%s has no effect on a replay, which is shown as it was played", extra)
	}
	return chase.ParseReplay(from.file, []byte(from.text))
}

func (a *app) playMatch(cmd *cobra.Command, from source, f *chaseFlags) (*chase.Match, error) {
	if slices.Contains(f.ai[:], string(chase.Random)) {
		a.theSeed()
	}
	m, err := a.beginMatch(from, &f.matchFlags)
	if err != nil {
		return nil, err
	}
	given := cmd.Flags().Changed
	if (given("driver") || given("horizon")) && !given("pursuer-ai") && !slices.Contains(f.ai[:], string(chase.LG)) {
		f.ai[chase.Pursuers] = string(chase.LG) // auto might play by the table, and ignore them
	}
	var players [2]chase.Player
	for side, flag := range []string{"pursuer-ai", "evader-ai"} {
		o, ai := f.options, chase.AI(f.ai[side])
		if o.Memory = f.memory.or(4 << 30); ai == chase.Auto {
			o.Memory = f.memory.or(256 << 20)
		}
		if o.Paper && !given(flag) {
			ai = chase.LG
		} else if chase.Side(side) == chase.Evaders {
			o.Paper = false
		}
		if players[side], err = chase.NewPlayer(ai, o); err != nil {
			return nil, err
		}
	}
	a.startProgress("playing", 0)
	defer a.endProgress()
	for turn := 1; turn <= f.maxTurns && !m.Over(); turn++ {
		if err := m.Run(cmd.Context(), players[chase.Pursuers], players[chase.Evaders], turn); err != nil {
			return nil, err
		}
		a.bar.add(1)
	}
	return m, nil
}

func (a *app) reportMatch(m *chase.Match, work chase.Work) error {
	states := m.States()
	text := describeBoard(m.Board(), states[0]) + describeStates(m.Board(), states) + "\n\n" + describeEnd(m)
	if work.Scored > 0 {
		text += fmt.Sprintf(" (%d nodes, %d positions scored)", work.Nodes, work.Scored)
	}
	return a.result(struct {
		Captured int             `json:"captured"`
		Turns    int             `json:"turns"`
		Nodes    int64           `json:"nodes"`
		Scored   int64           `json:"scored"`
		States   json.RawMessage `json:"states"`
	}{m.Captured(), m.Turns(), work.Nodes, work.Scored, statesJSON(m.Board(), states)}, text)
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
