// Package textio reads input files: it turns text, however it was saved, into
// UTF-8 with plain line ends, and finds the lines of faults in JSON.
package textio

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A Fault is what is wrong with a text, and where.
type Fault struct {
	Line        int
	Cause, Mend string
}

// Decode returns data as UTF-8 with "\n" line ends and no byte order mark. It
// reads UTF-8, and UTF-16 and UTF-32 that have a mark. It refuses other
// encodings, since nothing in a file tells one code page from another.
func Decode(data []byte) ([]byte, *Fault) {
	if enc := markedEncoding(data); enc != nil {
		decoded, err := enc.NewDecoder().Bytes(data)
		if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
			return nil, &Fault{1, "the text is damaged UTF-16 or UTF-32", "save it again as UTF-8"}
		}
		data = decoded
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.TrimSuffix(data, []byte("\x1a")) // DOS's end of file
	if bytes.IndexByte(data, '\r') >= 0 {
		for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
			data = bytes.ReplaceAll(data, []byte(end), []byte("\n"))
		}
	}
	if i := bytes.IndexByte(data, 0); i >= 0 {
		return nil, &Fault{LineAt(data, i), "the file is binary, or UTF-16 without a byte order mark", "save it as UTF-8 text"}
	}
	if !utf8.Valid(data) {
		return nil, &Fault{LineAt(data, firstInvalid(data)), "the text is not UTF-8", "save it with the encoding UTF-8"}
	}
	return data, nil
}

func markedEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	}
	return nil
}

func firstInvalid(data []byte) int {
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return len(data)
}

// LineAt returns the line, counted from 1, that holds the byte at offset.
func LineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:max(0, min(offset, len(data)))], []byte("\n"))
}
