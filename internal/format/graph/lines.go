package graph

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/quarry-maps/quarry/internal/textio"
)

const chunkBytes = 32 << 10

// Chunks returns a text as UTF-8, in runs of whole lines that end in "\n", as they arrive.
func Chunks(r io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		scanner := bufio.NewScanner(textio.NewReader(r))
		scanner.Buffer(make([]byte, chunkBytes), textio.MaxFileSize)
		scanner.Split(wholeLines)
		ends := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "")
		for scanner.Scan() {
			text := scanner.Text()
			if strings.Contains(text, "\r") || strings.Contains(text, "\x1a") {
				text = ends.Replace(text)
			}
			if !yield(text, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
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
		end = bytes.LastIndexByte(data, '\n') + 1
	}
	if end == 0 {
		end = bytes.LastIndexByte(bytes.TrimRight(data, "\r"), '\r') + 1
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}
