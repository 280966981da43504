//go:build !reactor

package textio

import (
	"io"

	"golang.org/x/text/encoding/htmlindex"
)

// decodeCharset returns a reader of UTF-8 for text in a named encoding. Under a name that it does not
// know, the text is left as it is.
func decodeCharset(name string, text io.Reader) io.Reader {
	named, err := htmlindex.Get(name)
	if err != nil {
		return text
	}
	return named.NewDecoder().Reader(text)
}
