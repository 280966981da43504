package ldtk

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/quarry-maps/quarry/internal/format"
)

// integer returns a JSON value as a whole number. Anything else counts as 0.
func integer(v any) int {
	n, _ := strconv.ParseInt(fmt.Sprint(v), 10, 32)
	return int(n)
}

// fraction returns a JSON value as a number. Anything else counts as 0.
func fraction(v any) float64 {
	n, _ := v.(json.Number)
	f, _ := n.Float64()
	return f
}

// text returns a JSON value as a string. Anything else counts as empty.
func text(v any) string {
	s, _ := v.(string)
	return s
}

// member returns a field of a JSON value, or nil if that is no object.
func member(v any, key string) any {
	o, _ := v.(object)
	return o[key]
}

// asList returns the items of an array. Any other value is its own only item.
func asList(v any) []any {
	if list, is := v.([]any); is {
		return list
	}
	return []any{v}
}

// array returns a JSON array that writes its items one by one.
func array[T any](items []T, appendItem func([]byte, T) []byte) format.Cells {
	return func(ctx context.Context, out *bytes.Buffer) error {
		out.WriteByte('[')
		for i, item := range items {
			if i%cellsBetweenChecks == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if i > 0 {
				out.WriteByte(',')
			}
			out.Write(appendItem(out.AvailableBuffer(), item))
		}
		return out.WriteByte(']')
	}
}

func appendInt(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

func appendInts(out []byte, prefix string, numbers ...int) []byte {
	out = append(out, prefix...)
	for i, n := range numbers {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendInt(out, n)
	}
	return out
}

func appendTile(out []byte, t tile) []byte {
	out = appendInts(out, `{"px":[`, t.Px[:]...)
	out = appendInts(out, `],"src":[`, t.Src[:]...)
	out = appendInts(out, `],"f":`, int(t.Flips))
	out = appendInts(out, `,"t":`, t.ID)
	out = appendInts(out, `,"d":[`, t.D...)
	out = strconv.AppendFloat(append(out, `],"a":`...), t.Alpha, 'g', -1, 64)
	return append(out, '}')
}
