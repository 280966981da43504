package cli

import (
	"cmp"
	"errors"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/quarry-maps/quarry/internal/headroom"
)

// room returns the memory that the process may take.
var room = sync.OnceValue(func() int64 { return headroom.Of(os.DirFS("/")) })

// keepWithinRoom has garbage collected before it fills that.
func keepWithinRoom() { debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), room()/10*9)) }

// A memoryFlag is a number of bytes, or 0 if it is not given.
type memoryFlag int64

func (*memoryFlag) Type() string     { return "SIZE" }
func (m *memoryFlag) String() string { return strconv.FormatInt(int64(*m), 10) }

func (m *memoryFlag) Set(text string) error {
	text = strings.ToUpper(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "KMGTIB ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text[len(digits):]), "B"), "I")
	power := slices.Index([]string{"", "K", "M", "G", "T"}, unit)
	n, err := strconv.ParseFloat(digits, 64)
	if n = math.Ldexp(n, 10*power); err != nil || power < 0 || !(n >= 1 && n < 1<<62) {
		return errors.New("write it as bytes, or with a unit, such as 512MB or 4GB")
	}
	*m = memoryFlag(n)
	return nil
}

// or returns the flag's bytes, or else some usual ones; but no more than leave room for the
// rest of the program. So a table that would not fit is refused, and not killed.
func (m memoryFlag) or(usual int64) int64 {
	return min(cmp.Or(int64(m), usual), max(1, room()/5*4))
}
