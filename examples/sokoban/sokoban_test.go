package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/cli"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

// Given the flag -pushes, the test binary is the judge.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "-pushes" {
		main()
		return
	}
	os.Exit(m.Run())
}

// quarry runs a command with this judge, and returns its exit status and its output.
func quarry(t *testing.T, pushes int, args ...string) (int, string) {
	t.Helper()
	judge := fmt.Sprintf(`"%s" -pushes %d`, testkit.Must(os.Executable())(t), pushes)
	args = append(args, "--legend", filepath.Join("puzzles", "legend.json"), "--judge", judge)
	var out, messages strings.Builder
	status := cli.Run(t.Context(), args, nil, &out, &messages)
	t.Log(messages.String())
	return status, out.String()
}

// play moves the player along a path by the rules of Sokoban, on the text of a puzzle. It returns the
// number of pushes, or an error if a move is not allowed or a box ends off a target.
func play(text string, path [][2]int) (pushes int, err error) {
	cells := map[[2]int]rune{}
	boxes := map[[2]int]bool{}
	for y, row := range strings.Fields(text) {
		for x, tile := range row {
			cells[[2]int{x, y}] = tile
			boxes[[2]int{x, y}] = tile == '$'
		}
	}
	isWall := func(c [2]int) bool { return cells[c] == '#' || cells[c] == 0 }
	if len(path) == 0 || cells[path[0]] != '@' {
		return 0, fmt.Errorf("the path %v does not begin at the player", path)
	}
	for i, to := range path[1:] {
		dx, dy := to[0]-path[i][0], to[1]-path[i][1]
		beyond := [2]int{to[0] + dx, to[1] + dy}
		if dx*dx+dy*dy != 1 || isWall(to) || boxes[to] && (isWall(beyond) || boxes[beyond]) {
			return 0, fmt.Errorf("the step to %v is not allowed", to)
		}
		if boxes[to] {
			boxes[to] = false
			boxes[beyond] = true
			pushes++
		}
	}
	for c, isBox := range boxes {
		if isBox != (cells[c] == 'o') {
			return 0, fmt.Errorf("at the end, %v has a box or a target and not both", c)
		}
	}
	return pushes, nil
}

func TestGeneratedPuzzlesCanBeSolved(t *testing.T) {
	const leastPushes = 12 // more than any of the examples takes
	count := testkit.Sweep(3, 30)
	dir := t.TempDir()
	status, _ := quarry(t, leastPushes, "generate", "puzzles", "--size", "13x10", "--tiles", "$=2", "--tiles", "o=2",
		"--seed", "1", "--count", fmt.Sprint(count), "--jobs", "2", "--out", dir)
	if status != 0 {
		t.Fatalf("generate gave the status %d", status)
	}
	_, out := quarry(t, leastPushes, "check", dir, "--json")
	puzzles := map[string]bool{}
	for line := range strings.Lines(out) {
		var result struct {
			File string
			Path [][2]int
		}
		testkit.Must(0, json.Unmarshal([]byte(line), &result))(t)
		text := string(testkit.Must(os.ReadFile(result.File))(t))
		if pushes, err := play(text, result.Path); err != nil || pushes < leastPushes {
			t.Errorf("%d pushes, %v:\n%s", pushes, err, text)
		}
		puzzles[text] = true
	}
	if len(puzzles) != count {
		t.Errorf("there are %d different puzzles, want %d", len(puzzles), count)
	}
}

func TestPuzzlesThatCannotBeSolved(t *testing.T) {
	for puzzle, want := range map[string]string{
		"@.$\n.o.\n": "a box can never be pushed onto a target",
		"@$$oo\n":    "no order of pushes",
		"@$.oo\n":    "a target for each box",
		"@$o\n":      "the fewest pushes are 1",
	} {
		file := filepath.Join(t.TempDir(), "puzzle.txt")
		testkit.Must(0, os.WriteFile(file, []byte(puzzle), 0o666))(t)
		if status, out := quarry(t, 2, "check", file); status != 1 || !strings.Contains(out, want) {
			t.Errorf("%q: status %d and %q, want %q", puzzle, status, out, want)
		}
	}
}
