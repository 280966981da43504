package playable

// A Footing is the state of a platformer's body that stands on flat ground, with no button down.
type Footing struct {
	X     float64 `json:"x"`               // the middle of the feet, in pixels from the left of a chunk
	Y     float64 `json:"y"`               // and from its top
	Speed float64 `json:"speed,omitempty"` // to the right, in pixels a second; mostly 0
}

// A Crossing is a run through one chunk of an endless strip.
type Crossing struct {
	_ [0]func() // so that fields of any type can be added

	Start  Footing
	Inputs []Input
	End    Footing // in the next chunk, and counted from its corner
}
