package retrograde

// The value of a position is one number, which the pursuers make least and the evader greatest.
// Below Never it is the turns to a capture. Above Never the evader gets out by an exit, and
// the sooner it does, the greater the value.
const (
	// Never is the value of a position in which the evader is neither captured nor gets out.
	Never = 1 << 30

	escaped = Never + 1<<29
)

// EscapeIn returns the value of a position in which the evader gets out after so many turns.
func EscapeIn(turns int) int { return escaped - turns }

// EscapeTurns returns the turns after which the evader gets out, for a value above [Never].
func EscapeTurns(value int) int { return escaped - value }
