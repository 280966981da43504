package textio

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// MaxDepth is how deeply the elements of an XML file may nest.
const MaxDepth = 200

// longestLaxComment is the length up to which a comment may hold "--".
const longestLaxComment = 64 << 10

// An Element is part of an XML file. Names are without their prefixes.
type Element struct {
	Name     string
	Attrs    []xml.Attr
	Text     string
	Children []*Element
	Line     int
}

// Attr returns an attribute's value, or "". The element may be nil.
func (e *Element) Attr(name string) string {
	for i := 0; e != nil && i < len(e.Attrs); i++ {
		if e.Attrs[i].Name.Local == name {
			return e.Attrs[i].Value
		}
	}
	return ""
}

// Child returns the first child with a name, in any letter case, or nil. The element may be nil.
func (e *Element) Child(name string) *Element {
	for i := 0; e != nil && i < len(e.Children); i++ {
		if strings.EqualFold(e.Children[i].Name, name) {
			return e.Children[i]
		}
	}
	return nil
}

// An XMLReader reads a file an element at a time, so a large one need not be held.
type XMLReader struct {
	// Verbatim names the elements whose text keeps the spaces round it, if they have no children.
	Verbatim []string

	decoder   *xml.Decoder
	unread    *bufio.Reader // which the decoder reads a byte at a time
	afterText bool          // the decoder has taken the "<" that ended some text
	open      []xml.Name
}

// NewXMLReader returns a reader of XML in any encoding that it names, or that has a byte order mark.
func NewXMLReader(r io.Reader) *XMLReader {
	raw := bufio.NewReader(r)
	head, _ := raw.Peek(1)                       // reading reports any fault
	isMarked := len(head) > 0 && head[0] >= 0xef // a byte order mark overrules the name
	text := bufio.NewReaderSize(NewReader(raw), longestLaxComment)
	start, _ := text.Peek(len(`<?xml version="1.1`))
	if bytes.HasPrefix(start, []byte("<?xml version=")) && bytes.HasSuffix(start, []byte("1.1")) {
		start[len(start)-1] = '0' // package xml refuses version 1.1, which differs in nothing that matters here
	}
	x := &XMLReader{decoder: xml.NewDecoder(text), unread: text}
	x.decoder.CharsetReader = func(name string, rest io.Reader) (io.Reader, error) {
		if isMarked || strings.HasPrefix(strings.ToLower(name), "utf") {
			return rest, nil
		}
		x.unread = bufio.NewReaderSize(decodeCharset(name, rest), longestLaxComment)
		return x.unread, nil
	}
	return x
}

// blankComment blanks the dashes in the comment that comes next, if one does. XML forbids "--" in a comment, and so
// does package xml, but people type it.
func (x *XMLReader) blankComment() {
	opening := "<!--"
	if x.afterText {
		opening = "!--"
	}
	if head, _ := x.unread.Peek(len(opening)); string(head) != opening { // reading reports any fault
		return
	}
	for _, size := range []int{x.unread.Buffered(), longestLaxComment} {
		ahead, _ := x.unread.Peek(size)
		if body, _, closed := bytes.Cut(ahead[len(opening):], []byte("-->")); closed {
			copy(body, bytes.ReplaceAll(body, []byte("-"), []byte(" ")))
			return
		}
	}
}

// Next returns the next child of the open element, with only its name and attributes,
// and opens it. If there are no more it returns nil, and closes the element.
func (x *XMLReader) Next() (*Element, *Fault) { return x.next(nil) }

// next is [XMLReader.Next]. It appends the text that it passes, unless text is nil.
func (x *XMLReader) next(text *[]byte) (*Element, *Fault) {
	for {
		line, _ := x.decoder.InputPos()
		x.blankComment()
		token, err := x.decoder.RawToken()
		_, x.afterText = token.(xml.CharData)
		if errors.Is(err, io.EOF) && len(x.open) == 0 {
			return nil, nil
		}
		if err != nil {
			return nil, x.fault(err)
		}
		switch t := token.(type) {
		case xml.CharData:
			if text != nil {
				*text = append(*text, t...)
			}
		case xml.StartElement:
			if len(x.open) == MaxDepth {
				return nil, &Fault{line, fmt.Sprintf("elements nest past the limit of %d deep", MaxDepth), "use fewer levels"}
			}
			x.open = append(x.open, t.Name)
			return &Element{Name: t.Name.Local, Attrs: t.Attr, Line: line}, nil
		case xml.EndElement:
			if len(x.open) == 0 || x.open[len(x.open)-1] != t.Name {
				return nil, x.fault(fmt.Errorf("</%s> closes no open element", t.Name.Local))
			}
			x.open = x.open[:len(x.open)-1]
			return nil, nil
		}
	}
}

func (x *XMLReader) fault(err error) *Fault {
	line, _ := x.decoder.InputPos()
	cause := strings.TrimPrefix(err.Error(), "xml: ")
	var syntax *xml.SyntaxError
	if errors.As(err, &syntax) {
		cause = syntax.Msg
	}
	switch {
	case strings.Contains(cause, "EOF"):
		return &Fault{line, "the XML ends before its elements are closed", "the file may be cut short, so save or copy it again"}
	case cause == "invalid UTF-8":
		return &Fault{line, "the text is not UTF-8, and names no other encoding that is known", "save it as UTF-8"}
	}
	return &Fault{line, "this is not well-formed XML: " + cause, "mend it, or save it again from its editor"}
}

// Fill reads the text and the children of the element that was just opened, and closes it.
func (x *XMLReader) Fill(e *Element) *Fault {
	var text []byte
	for {
		child, fault := x.next(&text)
		if child == nil {
			if len(e.Children) > 0 || !slices.Contains(x.Verbatim, e.Name) {
				text = bytes.TrimSpace(text)
			}
			e.Text = string(text)
			return fault
		}
		e.Children = append(e.Children, child)
		if fault := x.Fill(child); fault != nil {
			return fault
		}
	}
}
