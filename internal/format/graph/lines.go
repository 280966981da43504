package graph

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/quarry-maps/quarry/internal/textio"
)

const chunkBytes = 32 << 10

// Decoded returns a stream as UTF-8 without a byte order mark.
func Decoded(r io.Reader) *bufio.Reader {
	buffered := bufio.NewReaderSize(r, chunkBytes)
	if first, _ := buffered.Peek(1); len(first) == 1 && first[0] >= 0xef {
		return bufio.NewReaderSize(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), chunkBytes)
	}
	return buffered
}

// Chunks returns a stream in runs of whole lines that end in "\n", as they arrive.
func Chunks(r io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, chunkBytes), textio.MaxFileSize)
		scanner.Split(wholeLines)
		ends := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "")
		for scanner.Scan() {
			text := scanner.Text()
			if strings.ContainsAny(text, "\r\x1a") {
				text = ends.Replace(text)
			}
			if !yield(text, nil) {
				return
			}
		}
		if err := scanner.Err(); err == bufio.ErrTooLong { //nolint:errorlint // it is never wrapped
			yield("", fmt.Errorf("a line is past the limit of %d MiB", textio.MaxFileSize>>20))
		} else if err != nil {
			yield("", err)
		}
	}
}

// wholeLines splits after the last line end, but never between a CR and its LF.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	end := len(data)
	if !atEOF {
		if end = bytes.LastIndexByte(data, '\n') + 1; end == 0 {
			end = bytes.LastIndexByte(bytes.TrimRight(data, "\r"), '\r') + 1
		}
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}
