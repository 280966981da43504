package chase

import "github.com/quarry-maps/quarry/internal/pursuit/live"

// Replay returns the match with its board, its rules, its players' memory and its history, as a JSON
// file that [ParseReplay] opens in this and every later release.
func (m *Match) Replay() []byte { return m.live.Save(true) }

// Save is [Match.Replay] without the history, so its size does not grow as the match goes on.
func (m *Match) Save() []byte { return m.live.Save(false) }

// ParseReplay returns the match in a file from [Match.Replay] or [Match.Save]. Players with the same
// options as before go on with it move for move as they would have. The name is for errors.
//
// A file cannot hold [Rules.Sees]. If the match had one, its pieces see only their own cells until
// [Match.SetVisibility] is called.
func ParseReplay(name string, data []byte) (*Match, error) {
	inner, err := live.Load(name, data)
	if err != nil {
		return nil, err
	}
	return wrap(inner, nil), nil
}
