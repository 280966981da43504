package mapfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
)

// doubtAbout returns the error or the warnings that a file gets.
func doubtAbout(name, text string) string {
	m, err := mapfile.Parse(name, []byte(text))
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(mapfile.Warnings(m))
}

func TestNumbersInDoubtGetAMessage(t *testing.T) {
	const dir = "testdata/faults/numbers/"
	for _, tt := range []struct{ name, text, want string }{
		{"level.txt", textOf(t, dir+"level.txt"), "csv"},
		{"header.csv", textOf(t, dir+"header.csv"), "may be a header"},
		{"from one.csv", "1;2;3\n0;0;1\n", "may be a header"},
		{"numbered rows.csv", "0,7\n1,7\n2,0\n", "may be the rows' numbers"},
		{"tiles that count.csv", "0,1,2\n2,2,2\n", "[]"},
		{"one column or two.csv", "1,0;\n2,0;\n", `holds "0;"`},
	} {
		if got := doubtAbout(tt.name, tt.text); !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestATabAtTheEdgeOfARowPartsNothing(t *testing.T) {
	for _, text := range []string{textOf(t, "testdata/faults/numbers/tab.csv"), "\t1,0\n\t2,0\n", "1\t0\t\n2\t0\t\n", "1,0 \t\r\n2,0"} {
		if got := cellsOf(testkit.Must(mapfile.Parse("m.csv", []byte(text)))(t)); !slices.Equal(got[:4], []string{"1", "0", "2", "0"}) {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}

func TestColorsOf16BitsStayApart(t *testing.T) {
	m := mustRead(t, "testdata/faults/png-16bit/in.png")
	if got := slices.Sorted(slices.Values(m.Names())); !slices.Equal(got, []string{"#000000", "#000100010001"}) {
		t.Errorf("the tiles are %q", got)
	}
	if again := mustRead(t, write(t, "out.png", m)); !slices.Equal(cellsOf(again), cellsOf(m)) {
		t.Errorf("it is read back as %q", cellsOf(again))
	}
}
