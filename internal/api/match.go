package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/tilemap"
)

// A MatchRequest begins a match.
type MatchRequest struct {
	Board *chase.Board `json:"-"` // nil for the board of the paper's example

	// Pursuer and Evader are the pieces that are given one by one, and Pursuers and Evaders
	// how many there are in all. By default two pursuers chase one evader. In JSON a piece has any
	// of start, speed, fly, value, sight, cone and facing.
	Pursuer  []chase.Piece `json:"pursuer,omitempty"`
	Evader   []chase.Piece `json:"evader,omitempty"`
	Pursuers int           `json:"pursuers,omitempty"`
	Evaders  int           `json:"evaders,omitempty"`

	Sight     *int `json:"sight,omitempty"` // nil for no limit
	Occlusion bool `json:"occlusion,omitempty"`

	// Hiding marks the hiding places, and Costs the slow ground.
	Hiding []Place `json:"hiding,omitempty"`
	Costs  []Cost  `json:"costs,omitempty"`

	NoHistory bool `json:"no_history,omitempty"`

	Variants
	Players
}

// Players say who moves each side of a match.
type Players struct {
	PursuerAI chase.AI `json:"pursuer_ai,omitempty"`
	EvaderAI  chase.AI `json:"evader_ai,omitempty"`
	Preset    string   `json:"preset,omitempty"` // "paper", to play by the pursuit paper's rules
	Seed      uint64   `json:"seed,omitempty"`   // it also places the pieces that have no start

	Difficulty int `json:"difficulty,omitempty"` // of the pursuers, from 1 to 5

	Budget   int64         `json:"budget,omitempty"`
	MoveTime time.Duration `json:"move_time,omitempty"` // in nanoseconds
	Driver   chase.Driver  `json:"driver,omitempty"`
	Horizon  int           `json:"horizon,omitempty"`
	Memory   int64         `json:"memory,omitempty"` // bytes for a table
	Jobs     int           `json:"jobs,omitempty"`
}

// A Match is a chase in play, with its players. It is for one goroutine at a time.
type Match struct {
	*chase.Match
	Work    chase.Work // of all the players' searches so far
	players [2]chase.Player
	thought *chase.Thought // the move that is being thought out, if any
}

const (
	paperPreset = "paper"
	paperSight  = 3
)

func badMatch(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// NewMatch begins a match.
func NewMatch(r MatchRequest) (*Match, error) {
	b, rules, err := r.rules()
	if err != nil {
		return nil, err
	}
	m, err := chase.NewMatch(b, rules)
	if err != nil {
		return nil, err
	}
	return withPlayers(m, r.Players)
}

// LoadMatch opens a saved match, for the given players to go on with. The name is for errors.
func LoadMatch(name string, data []byte, p Players) (*Match, error) {
	m, err := chase.ParseReplay(name, data)
	if err != nil {
		return nil, err
	}
	return withPlayers(m, p)
}

// UsesSeed reports whether the seed can change the match.
func (r MatchRequest) UsesSeed() bool {
	_, rules, err := r.rules()
	chancy := func(p chase.Piece) bool { return p.Start == nil || hasOwnSight(p) }
	random := r.ai(chase.Pursuers) == chase.Random || r.ai(chase.Evaders) == chase.Random || r.Difficulty != 0
	fog := rules.Sight != 0 || rules.Occlusion || len(rules.Hiding) > 0
	return err == nil && (random || fog || slices.ContainsFunc(slices.Concat(rules.Pursuers, rules.Evaders), chancy))
}

// rules returns the board and the rules that the request stands for.
func (r MatchRequest) rules() (b *chase.Board, rules chase.Rules, err error) {
	if err := r.check(); err != nil {
		return nil, rules, err
	}
	b, err = r.board()
	if err != nil {
		return nil, rules, err
	}
	rules = chase.Rules{Occlusion: r.Occlusion, Seed: r.Seed, Exclusive: r.Exclusive, Lazy: r.Lazy, CaptureRadius: r.CaptureRadius}
	rules.NoHistory = r.NoHistory
	if err := r.setCells(&rules, b.Map()); err != nil {
		return nil, rules, err
	}
	rules.Sight, err = r.sight()
	if err != nil {
		return nil, rules, err
	}
	rules.Pursuers, rules.Evaders, err = r.pieces(b)
	return b, rules, err
}

func (r MatchRequest) board() (*chase.Board, error) {
	if r.Board != nil {
		return r.Board, nil
	}
	if !r.paper() {
		return nil, badMatch("give a map or a graph", "the match has no board")
	}
	maps, err := builtin.Maps(paperPreset)
	if err != nil {
		return nil, err
	}
	return chase.NewBoard(maps[0])
}

// sight returns the sight as [chase.Rules] takes it.
func (r MatchRequest) sight() (int, error) {
	switch {
	case r.Sight == nil && r.paper():
		return paperSight, nil
	case r.Sight == nil:
		return 0, nil
	case *r.Sight < 0:
		return 0, badMatch("give a distance from 0, or leave it out", "--sight cannot be %d", *r.Sight)
	}
	return cmp.Or(*r.Sight, chase.Blind), nil
}

func (r MatchRequest) pieces(b *chase.Board) (pursuers, evaders []chase.Piece, err error) {
	pursuers, err = SidePieces(b.Map(), chase.Pursuers, r.Pursuer, r.Pursuers)
	if err != nil {
		return nil, nil, err
	}
	evaders, err = SidePieces(b.Map(), chase.Evaders, r.Evader, r.Evaders)
	if err != nil {
		return nil, nil, err
	}
	usualPursuers, usualEvaders := 2, 1
	if r.paper() {
		usualPursuers, usualEvaders = 4, 3
	}
	if len(pursuers) == 0 {
		pursuers = make([]chase.Piece, usualPursuers)
	}
	if len(evaders) == 0 {
		evaders = make([]chase.Piece, usualEvaders)
	}
	return pursuers, evaders, nil
}

// SidePieces returns the pieces of a side. If none of those given has a start, they start where the map's tags say.
func SidePieces(m *tilemap.Map, side chase.Side, given []chase.Piece, count int) ([]chase.Piece, error) {
	pieces := chase.WithStarts(m, side, given)
	if count > 0 && count < len(pieces) {
		return nil, badMatch("raise it or leave it out", "--%v is %d, but "+advice.FlagsOrMap+" %d", side, count, len(pieces))
	}
	return append(pieces, make([]chase.Piece, max(0, count-len(pieces)))...), nil
}

func (p Players) paper() bool { return strings.EqualFold(p.Preset, paperPreset) }

func (p Players) check() error {
	switch {
	case p.Preset != "" && !p.paper():
		return badMatch("use paper", "there is no preset %q", p.Preset)
	case p.MoveTime < 0 || p.MoveTime > time.Hour:
		return badMatch("give up to an hour", "--move-time cannot be %v", p.MoveTime)
	}
	return nil
}

// named returns the AI that was asked for, if any.
func (p Players) named(side chase.Side) chase.AI {
	ai := p.PursuerAI
	if side == chase.Evaders {
		ai = p.EvaderAI
	}
	return chase.AI(strings.ToLower(string(ai)))
}

// ai returns the AI that plays a side. A driver or a horizon calls for lg, because auto might
// play from a table and ignore them.
func (p Players) ai(side chase.Side) chase.AI {
	adjustsLG := p.Driver != "" || p.Horizon != 0
	switch {
	case p.named(side) != "":
		return p.named(side)
	case p.paper(), adjustsLG && side == chase.Pursuers && p.named(chase.Evaders) != chase.LG:
		return chase.LG
	}
	return chase.Auto
}

// Options returns the options of a side's player. Under the paper's preset, evaders whose AI
// is named play in their usual way.
func (p Players) Options(side chase.Side) chase.PlayerOptions {
	o := chase.PlayerOptions{
		Seed:     p.Seed,
		Budget:   p.Budget,
		Memory:   p.Memory,
		Jobs:     p.Jobs,
		Driver:   chase.Driver(strings.ToLower(string(p.Driver))),
		Horizon:  p.Horizon,
		Paper:    p.paper() && (side == chase.Pursuers || p.named(side) == ""),
		MoveTime: p.MoveTime,
	}
	if side == chase.Pursuers {
		o.Difficulty = p.Difficulty
	}
	return o
}

func withPlayers(match *chase.Match, p Players) (*Match, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	m := &Match{Match: match}
	for side := range chase.Side(2) {
		o := p.Options(side)
		o.Work = &m.Work
		player, err := chase.NewPlayer(p.ai(side), o)
		if err != nil {
			return nil, err
		}
		m.players[side] = player
	}
	return m, nil
}
