package textio_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/textio"
)

type plainElement struct {
	XMLName  xml.Name
	Attrs    []xml.Attr     `xml:",any,attr"`
	Text     string         `xml:",chardata"`
	Children []plainElement `xml:",any"`
}

func (e plainElement) element() *textio.Element {
	out := &textio.Element{Name: e.XMLName.Local, Attrs: e.Attrs, Text: strings.TrimSpace(e.Text)}
	for _, child := range e.Children {
		out.Children = append(out.Children, child.element())
	}
	return out
}

func spell(e *textio.Element) string {
	text := fmt.Sprintf("(%s %q", e.Name, e.Text)
	for _, a := range e.Attrs {
		text += fmt.Sprintf(" %s=%q", a.Name.Local, a.Value)
	}
	for _, child := range e.Children {
		text += spell(child)
	}
	return text + ")"
}

// Whatever package xml reads, ours reads alike.
func FuzzXML(f *testing.F) {
	f.Add([]byte("<?xml version=\"1.0\"?>\r\n<!-- a > b --><a x='1>\"' y=\"&lt;\">t&amp;<b/><![CDATA[<c>]]><n:c z = \"é\" ></n:c ></a>"))
	f.Add([]byte(`<a b="1" c2="x/"/>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		x := textio.NewXMLReader(bytes.NewReader(data))
		got, fault := x.Next()
		if got != nil {
			fault = x.Fill(got)
		}
		var want plainElement
		directive := strings.Count(string(data), "<!") > strings.Count(string(data), "<!--")+strings.Count(string(data), "<![CDATA[")
		if xml.Unmarshal(data, &want) != nil || directive || bytes.Count(data, []byte("<")) > textio.MaxDepth {
			return
		}
		if fault != nil || got == nil || spell(got) != spell(want.element()) {
			t.Errorf("got %v and the fault %v, want %s", got, fault, spell(want.element()))
		}
	})
}

func TestACommentMayHoldDashes(t *testing.T) {
	const body = "<!-- a -- b --><a><!-----><!-- ---- -->\n<!-- -- --->x--y<![CDATA[<!-- c--d -->]]><b>!-- e--f --></b></a>"
	long := "<!--" + strings.Repeat("-- ", 15_000) + "-->"
	for _, head := range []string{"", `<?xml version="1.0" encoding="ISO-8859-1"?>`, long + long} {
		x := textio.NewXMLReader(strings.NewReader(head + body))
		root, fault := x.Next()
		if fault == nil {
			fault = x.Fill(root)
		}
		if fault != nil {
			t.Fatalf("after %.20q: %v", head, fault)
		}
		if b := root.Child("b"); root.Text != "x--y<!-- c--d -->" || b.Text != "!-- e--f -->" || b.Line != 2 {
			t.Errorf("after %.20q: got %+v and %+v", head, root, b)
		}
	}
}
