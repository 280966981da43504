package textio

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A scanner cuts XML into tags and the text between them. It reads the plain ones itself,
// several times faster than package xml, and hands that the rest.
type scanner struct {
	in    *bufio.Reader
	line  int
	piece []byte
}

type tag struct {
	xml.StartElement
	line       int
	end, empty bool
}

// more adds to the piece, up to and including a byte.
func (s *scanner) more(last byte) error {
	for {
		part, err := s.in.ReadSlice(last)
		if s.piece = append(s.piece, part...); len(s.piece) > MaxFileSize {
			return fmt.Errorf("one tag or text is past the limit of %d MiB", MaxFileSize>>20)
		}
		if s.line += bytes.Count(part, []byte("\n")); bytes.IndexByte(part, '\r') >= 0 {
			s.line += bytes.Count(part, []byte("\r")) - bytes.Count(part, []byte("\r\n"))
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// scan returns the next tag. It appends the text before that, unless text is nil.
func (s *scanner) scan(text *[]byte) (tag, error) {
	for {
		s.piece = s.piece[:0]
		err := s.more('<')
		if err == nil {
			err = s.text(text, s.piece[:len(s.piece)-1])
		}
		line := s.line
		for s.piece = append(s.piece[:0], '<'); err == nil && !complete(s.piece); {
			if err = s.more('>'); errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
		}
		switch {
		case err != nil:
			return tag{}, err
		case bytes.HasPrefix(s.piece, []byte("<![")):
			if err := s.text(text, s.piece); err != nil {
				return tag{}, err
			}
		case s.piece[1] != '!' && s.piece[1] != '?':
			t, err := parseTag(s.piece)
			t.line = line
			return t, err
		}
	}
}

// complete reports whether some markup has reached its end.
func complete(markup []byte) bool {
	if len(markup) < 2 || markup[1] == '!' || markup[1] == '?' {
		for _, ends := range [][2]string{{"<!--", "-->"}, {"<![", "]]>"}, {"<?", "?>"}, {"<", ">"}} {
			if rest, found := bytes.CutPrefix(markup, []byte(ends[0])); found {
				return bytes.HasSuffix(rest, []byte(ends[1]))
			}
		}
	}
	var quote byte
	for _, c := range markup[1:] {
		if c == '<' {
			return true // it is broken, and reading on would not mend it
		} else if c == quote {
			quote = 0
		} else if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		}
	}
	return quote == 0 || bytes.Count(markup, []byte(">")) > 1<<12 // no real value has so many
}

// isPlain reports whether some text means just what it says.
func isPlain[T string | []byte](text T) bool {
	for i := range len(text) {
		if c := text[i]; c == '&' || c == '<' || c > '~' || c < ' ' && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

func (s *scanner) text(text *[]byte, raw []byte) error {
	if !isPlain(raw) {
		token, err := xml.NewDecoder(bytes.NewReader(raw)).RawToken()
		if raw, _ = token.(xml.CharData); err != nil {
			return errors.New(strings.Replace(causeOf(err), "unexpected EOF", "an & begins no entity", 1))
		}
	}
	if text != nil {
		*text = append(*text, raw...)
	}
	return nil
}

func causeOf(err error) string {
	if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
		return syntax.Msg
	}
	return strings.TrimPrefix(err.Error(), "xml: ")
}

// cutName cuts a name of ASCII letters, and then also digits, from the start of some text.
func cutName(text string) (name, rest string) {
	i := 0
	for i < len(text) && (text[i]|0x20-'a' < 26 || i > 0 && text[i]-'0' < 10) {
		i++
	}
	return text[:i], text[i:]
}

func parseTag(markup []byte) (t tag, err error) {
	rest := string(markup[1 : len(markup)-1])
	if rest, t.end = strings.CutPrefix(rest, "/"); !t.end {
		rest, t.empty = strings.CutSuffix(rest, "/")
	}
	t.Name.Local, rest = cutName(rest)
	if len(rest) > 0 {
		t.Attr = make([]xml.Attr, 0, min(16, strings.Count(rest, "=")))
	}
	for plain := !t.end && isPlain(rest); plain && strings.HasPrefix(rest, " "); {
		name, after := cutName(rest[1:])
		after, opened := strings.CutPrefix(after, `="`)
		value, after, closed := strings.Cut(after, `"`)
		if plain = name != "" && opened && closed; plain {
			t.Attr, rest = append(t.Attr, xml.Attr{Name: xml.Name{Local: name}, Value: value}), after
		}
	}
	if t.Name.Local != "" && rest == "" {
		return t, nil
	}
	token, err := xml.NewDecoder(bytes.NewReader(markup)).RawToken()
	if t.StartElement, _ = token.(xml.StartElement); t.end && err == nil {
		t.Name = token.(xml.EndElement).Name
	}
	return t, err
}
