package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/draw/film"
	"github.com/quarry-maps/quarry/internal/words"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := group("explain", "Say why a cell got its tile, or why a move was chosen")
	cmd.AddCommand(a.explainTileCommand(), a.explainMoveCommand())
	return cmd
}

type explainMoveFlags struct {
	matchFlags
	side, out     string
	degree, lines int
}

func (a *app) explainMoveCommand() *cobra.Command {
	var f explainMoveFlags
	cmd := &cobra.Command{
		Use:   "move MAP|GRAPH",
		Short: "Show a position's trajectories and zones, and why lg moves as it does",
		Long: `Print the four languages of Linguistic Geometry for one position: trajectories,
zones, their translations and the search, and say why the move was chosen. They
are in the papers' notation, where a cell is (row,column) from 1.`,
		Example: `  quarry explain move examples/arena/courtyard.txt --grid hex-odd-r --pursuer 0,0 --pursuer 11,2 --evader 6,6 --out zones.png
  quarry explain move --preset paper --driver alphabeta --lines 100`,
		Args: f.args("a map or a graph"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.explainMove(cmd, args, &f) },
	}
	f.register(cmd)
	cmd.Flags().StringVar(&f.side, "side", "pursuers", "the `SIDE` to move: pursuers or evaders")
	cmd.Flags().IntVar(&f.degree, "degree", 2, "list admissible trajectories of degree `K`")
	cmd.Flags().IntVar(&f.lines, "lines", 24, "print `N` lines of the search tree, up to 2000")
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "draw the zones in `FILE`.png or .svg")
	a.commonFlags(cmd)
	hideFlags(cmd, "shard", "jobs")
	return cmd
}

func (a *app) explainMove(cmd *cobra.Command, args []string, f *explainMoveFlags) error {
	f.side = strings.ToLower(f.side)
	if f.side != "pursuers" && f.side != "evaders" || f.degree < 1 || f.lines < 0 {
		return usage("see quarry explain move --help", "--side must be pursuers or evaders, --degree 1 or more, and --lines 0 or more")
	}
	from, err := a.matchSource(cmd, args, &f.matchFlags)
	if err == nil && f.out != "" {
		err = a.mayDraw(f.out)
	}
	if err != nil {
		return err
	}
	m, err := a.beginMatch(from, &f.matchFlags)
	if err != nil {
		return err
	}
	request := api.ExplainMove{Match: m, Player: f.options, Side: f.side, Degree: f.degree}
	result, err := request.Run(cmd.Context())
	if err != nil {
		return err
	}
	if f.out != "" {
		picture, err := film.Zones(m, result.Explanation)
		if err != nil {
			return err
		}
		if err := a.writePicture(f.out, picture); err != nil {
			return err
		}
	}
	return a.result(result, describeMove(m, result.Explanation, f.lines))
}

func describeMove(m *chase.Match, e *chase.Explanation, lines int) string {
	var text strings.Builder
	b := m.Board()
	section := func(title string, lines []string) {
		fmt.Fprintf(&text, "\n%s\n  %s\n", title, strings.Join(lines, "\n  "))
	}
	text.WriteString(drawBoard(b, m.State(), m.View(m.ToMove()).Exits()))
	fmt.Fprintf(&text, "the %v move to %s\n", m.ToMove(), appendCellsText(nil, b, e.Move))
	if len(e.Duels) == 0 {
		text.WriteString("no opponent is in sight and in reach, so there are no zones\n")
	}
	for _, d := range e.Duels {
		territory := words.Count(len(d.Territory), "cell")
		section(fmt.Sprintf("evader %d, whose territory has %s: %s", d.Evader+1, territory, d.Reason), describeChoices(b, d.Choices))
		section("trajectories, with cells as (row,column) from 1", d.Trajectories)
		title := "the zone that decided"
		for _, z := range d.Zones {
			section(title, z.Symbols)
			if len(z.Translated) == 0 {
				z.Translated = []string{"it vanishes"}
			}
			section("  translated by the move", []string{"  " + strings.Join(z.Translated, "\n    ")})
			title = "another zone"
		}
		if len(d.Tree) > lines {
			d.Tree = append(d.Tree[:lines:lines], "...")
		}
		section("the search", d.Tree)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// escapeTurns is a number of turns that only the choice of an evader that gets out exceeds.
const escapeTurns = 8000

func describeChoices(b *chase.Board, choices []chase.Choice) (lines []string) {
	for _, c := range choices {
		value := fmt.Sprintf("score %.1f", c.Turns)
		if c.Sure {
			value = "at most " + words.Count(int(c.Turns), "turn")
		} else if c.Turns > escapeTurns {
			value = "the evader gets out"
		}
		lines = append(lines, fmt.Sprintf("%s  %s", appendCellsText(nil, b, c.Move), value))
	}
	return lines
}
