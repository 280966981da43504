package cases

import "slices"

const (
	courtyard = "arena/courtyard.txt"
	foggy     = "chase " + courtyard + " --pursuer 0,0 --pursuer 11,0 --evader 9,8 --sight 4 --occlusion" + players
	players   = " --pursuer-ai lg --evader-ai trailmax --seed 6"
)

var playerSettings = object{"pursuer_ai": "lg", "evader_ai": "trailmax", "seed": 6}

// pieces returns pieces that start at x,y and so on.
func pieces(xy ...int) (list []object) {
	for cell := range slices.Chunk(xy, 2) {
		list = append(list, object{"start": cell})
	}
	return list
}

func (s *suite) foggyMatch() object {
	return with(playerSettings, object{
		"map": s.file(courtyard), "pursuer": pieces(0, 0, 11, 0), "evader": pieces(9, 8), "sight": 4, "occlusion": true,
	})
}

// played runs a chase, and returns its states and how it ends.
func (s *suite) played(command string) (states []any, end object) {
	end, _ = s.json(command)
	states = end["states"].([]any)
	for _, name := range []string{"states", "nodes", "scored"} {
		delete(end, name)
	}
	return states, end
}

// statuses returns what a match's state has of one side in one of the command's states.
func statuses(state any, side string) (list []object) {
	for _, cell := range state.(object)[side].([]any) {
		list = append(list, object{"at": cell})
	}
	return list
}

// playOut lets the AIs make a move for each state.
func (s *suite) playOut(match int, states []any, end object) {
	for _, state := range states {
		s.ask("move", object{"match": match}, object{"pursuers": statuses(state, "pursuers"), "evaders": statuses(state, "evaders")})
	}
	s.ask("edit", object{"match": match, "edits": []object{}}, end)
}

func (s *suite) match() {
	states, end := s.played(foggy + " --max-turns 12 --replay match.json")
	match := s.hold("match", "match", s.foggyMatch(), object{"to_move": "pursuers"})
	s.playOut(match, states[1:], end)
	s.ask("save_match", object{"match": match, "history": true}, object{"file": s.file("match.json")})
}

// bot makes the moves that the command's evader made, so the pursuers must answer as the command's did.
func (s *suite) bot() {
	states, end := s.played(foggy)
	match := s.hold("match", "match", with(s.foggyMatch(), object{"side": "evaders"}), object{"pursuers": []object{}})
	for i := 2; i < len(states); i += 2 {
		want := object{"view": object{"own": statuses(states[min(i+1, len(states)-1)], "evaders")}, "pursuers": []object{}}
		if i+2 >= len(states) {
			want = object{"over": true, "turns": end["turns"], "pursuers": end["pursuers"]}
		}
		s.ask("move", object{"match": match, "to": states[i].(object)["evaders"]}, want)
	}
}

func (s *suite) savedMatch() {
	const edit = `{"edit":"close","cells":[[7,7],[7,6]]}`
	before, _ := s.played(foggy + " --max-turns 2 --replay saved.json")
	states, end := s.played("chase saved.json --more-turns 4 --edit " + edit + players)
	match := s.hold("match", "load_match", with(playerSettings, object{"file": s.file("saved.json")}), object{"turns": 2})
	s.ask("edit", object{"match": match, "edits": []object{parse(s.t, edit)}}, nil)
	s.playOut(match, states[len(before):], end)
}
