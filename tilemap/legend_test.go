package tilemap

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

const fullLegend = `{"tiles": {"#": ["Solid", "My Wall"], "^": ["hazard"], "e": ["hazard", "moving"], "<": []},
"grid": "HEX-ODD-R", "jump": {"height": 2}, "merge": {"#": ["W"]}, "mirror": {"<": ">"}, "colors": {"#": "#102030"}}`

func TestLegendSaysWhatItsFileSays(t *testing.T) {
	l, err := ParseLegend("l.json", []byte("\ufeff"+fullLegend))
	if err != nil {
		t.Fatal(err)
	}
	got := []any{
		l.Open("#"), l.Open("^"), l.Open("e"), l.Open("new"), l.Has("#", "My Wall"),
		l.Grid(), l.Jump(), l.Merged("W"), l.Mirrored(">"),
	}
	want := []any{false, false, true, true, true, HexOddR, Jump{Height: 2}, "#", "<"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheCorpusJumpFileIsALegend(t *testing.T) {
	l, err := ParseLegend("l.json", []byte(`{"title": "Mario", "solid": ["X"], "jumps": [[[0,-1],[1,-3]], [[5,-1]]]}`))
	if err != nil || l.Open("X") || l.Jump() != (Jump{Height: 3, Gap: 4}) {
		t.Errorf("got %+v, %v", l, err)
	}
}

func TestBadLegendsNameTheirLine(t *testing.T) {
	for second, cause := range map[string]string{
		`"#": ["solid"],}}`:                 "not valid JSON",
		`"#": "solid"}}`:                    "a list",
		`"a": []}}`:                         "given twice",
		`"#": []}, "grid": "hex"}`:          "no grid",
		`"#": []}, "version": 3}`:           "upgrade",
		`"#": []}, "jump": {"height": 99}}`: "out of range",
		`"#": []}, "jump": {"hight": 2}}`:   `no "hight"`,
		`"#": []}, "gird": "square8"}`:      `write "grid"`,
		`"#": []}, "Colours": {}}`:          `write "colors"`,
		`"#": []}, "veiw": "side"}`:         `write "view"`,
		`"#": []}, "merge": {"z": ["#"]}}`:  "has no tags",
		`"#": []}, "colors": {"#": "red"}}`: "not a colour",
	} {
		_, err := ParseLegend("l.json", []byte("{\"tiles\": {\"a\": [],\n"+second))
		var bad *InputError
		if !errors.As(err, &bad) || !strings.HasPrefix(err.Error(), "l.json:2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want line 2 and %q", second, err, cause)
		}
	}
}

func FuzzLegendRoundTrip(f *testing.F) {
	f.Add([]byte(fullLegend))
	f.Add([]byte(`{"solid": ["X"], "jumps": [[[2,-1]]]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := ParseLegend("l.json", data)
		if err != nil {
			if !errors.As(err, new(*InputError)) {
				t.Fatalf("%v is not an InputError", err)
			}
			return
		}
		first, _ := l.MarshalJSON()
		again, err := ParseLegend("l.json", first)
		if second, _ := again.MarshalJSON(); err != nil || string(first) != string(second) {
			t.Fatalf("%s came back as %s, %v", first, second, err)
		}
	})
}
