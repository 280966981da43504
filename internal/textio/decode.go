// Package textio reads input files: it turns text, however it was saved, into
// UTF-8 with plain line ends, and finds the lines of faults in JSON.
package textio

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// A Fault is what is wrong with a text, and where.
type Fault struct {
	Line        int
	Cause, Mend string
}

// NewReader returns a reader of a text as UTF-8. A byte order mark may say that it is UTF-16.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode returns data as UTF-8 with "\n" line ends and no byte order mark. It reads UTF-8, and UTF-16
// and UTF-32 that have a mark.
func Decode(data []byte) ([]byte, *Fault) {
	decoder := unicode.BOMOverride(transform.Nop)
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		decoder = utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder() // BOMOverride does not know these marks
	}
	text, _, err := transform.Bytes(decoder, data)
	if err != nil {
		return nil, &Fault{1, "the text is damaged", "save it again as UTF-8"}
	}
	text = bytes.TrimLeft(text, "\ufeff")
	text = bytes.TrimSuffix(text, []byte("\x1a")) // DOS's end of file
	if bytes.IndexByte(text, '\r') >= 0 {
		text = []byte(lineEnds.Replace(string(text)))
	}
	if i := bytes.IndexByte(text, 0); i >= 0 {
		return nil, &Fault{LineAt(text, i), "the file is binary, or UTF-16 without a byte order mark", "save it as UTF-8 text"}
	}
	if !utf8.Valid(data) && bytes.ContainsRune(text, utf8.RuneError) { // that rune stands for whatever cannot be decoded
		return nil, &Fault{LineAt(text, bytes.IndexRune(text, utf8.RuneError)), "the text is not UTF-8", "save it with the encoding UTF-8"}
	}
	return text, nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// LineAt returns the line, counted from 1, that holds the byte at offset.
func LineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:max(0, min(offset, len(data)))], []byte("\n"))
}
