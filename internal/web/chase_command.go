package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// commandTurns is where the command stops a match unless it is told otherwise.
const commandTurns = 1000

// chaseCommand returns the command that plays the same match as far as a scene. If the user has had
// a hand in it, or a turn is half played, the command shows its replay instead.
func (b *bench) chaseCommand(level *tilemap.Map, t turn, shown *scene) string {
	_, plays := t.user()
	halfPlayed := chase.Side(shown.ToMove) == chase.Evaders && shown.Left > 0
	if plays || halfPlayed || t.Seed == 0 || t.Edited || len(t.Edits) > 0 {
		return command("chase", "replay.json")
	}
	words := append([]string{"chase"}, b.onMap(t.Map.Name)...)
	add := func(needed bool, flag string, value any) {
		if needed {
			words = append(words, flag, fmt.Sprint(value))
		}
	}
	add(true, "--pursuers", t.Pursuers)
	add(true, "--evaders", t.Evaders)
	for side, flag := range []string{"--pursuer", "--evader"} {
		for _, p := range t.pieces(level, chase.Side(side)) {
			add(true, flag, pieceFlag(p))
		}
		add(true, flag+"-ai", t.Players[side])
	}
	add(true, "--seed", t.Seed)
	add(t.Sight != 0, "--sight", max(0, t.Sight))
	if t.Occlusion {
		words = append(words, "--occlusion")
	}
	for _, exit := range t.exitsOn(level) {
		add(true, "--exit", exit)
	}
	add(t.Difficulty != 0, "--difficulty", t.Difficulty)
	add(slices.Contains(t.Players[:], chase.Exact), "--memory", fmt.Sprint(playerMB, "MB"))
	add(shown.Left > 0 || shown.Turns > commandTurns, "--max-turns", shown.Turns)
	return command(words...)
}

// pieceFlag returns a piece as in "3,4,speed=2,fly".
func pieceFlag(p chase.Piece) string {
	var parts []string
	if p.Start != nil {
		parts = append(parts, p.Start.String())
	}
	if p.Speed != 0 {
		parts = append(parts, fmt.Sprint("speed=", p.Speed))
	}
	if p.Fly {
		parts = append(parts, "fly")
	}
	if p.Cone != 0 {
		parts = append(parts, fmt.Sprint("cone=", p.Cone))
	}
	return strings.Join(parts, ",")
}
