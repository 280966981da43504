package batch

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
)

// Sums holds a checksum for each of some files, by path.
type Sums map[string]string

// Sum returns the checksum of a file, or "" if it cannot be read.
func Sum(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "" // a pipe could not be read a second time
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }() // it is only read
	hash := sha256.New()
	if _, err := io.Copy(hash, f); err != nil {
		return ""
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// sumsField begins the checksums at the end of a line. It cannot occur inside a JSON string,
// where a quote has a backslash before it.
var sumsField = []byte(`,"inputs_read":{`)

// WithSums returns a result's line with some checksums as its last field.
func WithSums(line []byte, sums Sums) []byte {
	fields, whole := bytes.CutSuffix(line, []byte("}\n"))
	if len(sums) == 0 || !whole {
		return line
	}
	object, _ := json.Marshal(sums) // text cannot fail
	return slices.Concat(fields, sumsField, object[1:], []byte("}\n"))
}

// cutSums undoes [WithSums].
func cutSums(line []byte) (result []byte, sums Sums) {
	at := bytes.LastIndex(line, sumsField)
	if at < 0 {
		return line, nil
	}
	object := bytes.TrimSuffix(line[at+len(sumsField)-1:], []byte("}\n"))
	if json.Unmarshal(object, &sums) != nil {
		return line, nil
	}
	return slices.Concat(line[:at], []byte("}\n")), sums
}
