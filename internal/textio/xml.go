package textio

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxDepth is how deeply the elements of an XML file may nest.
const MaxDepth = 200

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

	scanner
	open    []xml.Name
	closing bool // the open element ended in />
}

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']*)`)

// NewXMLReader returns a reader of XML in any encoding that it names, or that has a byte order mark.
func NewXMLReader(r io.Reader) *XMLReader {
	buffered, decoder := bufio.NewReader(r), transform.Transformer(transform.Nop)
	head, _ := buffered.Peek(200) // reading reports any fault
	if match := declaration.FindSubmatch(head); match != nil && !bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
		if named, err := htmlindex.Get(string(match[1])); err == nil {
			decoder = named.NewDecoder()
		}
	}
	return &XMLReader{scanner: scanner{in: bufio.NewReaderSize(transform.NewReader(buffered, unicode.BOMOverride(decoder)), 1<<16), line: 1}}
}

// Next returns the next child of the open element, with only its name and attributes,
// and opens it. If there are no more it returns nil, and closes the element.
func (x *XMLReader) Next() (*Element, *Fault) { return x.next(nil) }

func (x *XMLReader) next(text *[]byte) (*Element, *Fault) {
	if x.closing {
		x.open, x.closing = x.open[:len(x.open)-1], false
		return nil, nil
	}
	t, err := x.scan(text)
	switch {
	case errors.Is(err, io.EOF) && len(x.open) == 0:
		return nil, nil
	case err != nil:
		return nil, x.fault(err)
	case t.end && (len(x.open) == 0 || x.open[len(x.open)-1] != t.Name):
		return nil, x.fault(fmt.Errorf("</%s> closes no open element", t.Name.Local))
	case t.end:
		x.open = x.open[:len(x.open)-1]
		return nil, nil
	case len(x.open) == MaxDepth:
		return nil, &Fault{t.line, fmt.Sprintf("elements nest past the limit of %d deep", MaxDepth), "use fewer levels"}
	}
	x.open, x.closing = append(x.open, t.Name), t.empty
	return &Element{Name: t.Name.Local, Attrs: t.Attr, Line: t.line}, nil
}

func (x *XMLReader) fault(err error) *Fault {
	cause := causeOf(err)
	switch {
	case strings.HasSuffix(cause, "EOF"):
		return &Fault{x.line, "the XML ends before its elements are closed", "the file may be cut short, so save or copy it again"}
	case cause == "invalid UTF-8":
		return &Fault{x.line, "the text is not UTF-8, and names no other encoding that is known", "save it as UTF-8"}
	}
	return &Fault{x.line, "this is not well-formed XML: " + cause, "mend it, or save it again from its editor"}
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
		if e.Children, fault = append(e.Children, child), x.Fill(child); fault != nil {
			return fault
		}
	}
}
