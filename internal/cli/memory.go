package cli

import (
	"cmp"
	"errors"
	"math"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/headroom"
)

// keepWithinRoom has garbage collected before it fills the memory that the process may take.
func keepWithinRoom() { debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), headroom.Total()/10*9)) }

// A memoryFlag is a number of bytes, or 0 if it is not given.
type memoryFlag int64

func (*memoryFlag) Type() string     { return "SIZE" }
func (m *memoryFlag) String() string { return strconv.FormatInt(int64(*m), 10) }

func (m *memoryFlag) Set(text string) error {
	text = strings.ToUpper(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "KMGTIB ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text[len(digits):]), "B"), "I")
	power := slices.Index([]string{"", "K", "M", "G", "T"}, unit)
	number, err := strconv.ParseFloat(digits, 64)
	bytes := math.Ldexp(number, 10*power)
	inRange := bytes >= 1 && bytes < 1<<62
	if err != nil || power < 0 || !inRange {
		return errors.New("write it as bytes, or with a unit, such as 512MB or 4GB")
	}
	*m = memoryFlag(bytes)
	return nil
}

// or returns the flag's bytes, or else the usual ones, but no more than the process can use.
// So a table that would not fit is refused, and the process is not killed.
func (m memoryFlag) or(usual int64) int64 {
	return min(cmp.Or(int64(m), usual), headroom.Usable())
}
