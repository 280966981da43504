package format

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
)

// A Target is a file to write, and how to write it.
type Target struct {
	File string
	Open Opener // reads the tilesets and images that the map refers to

	// Save takes a file that must lie beside the map. It is nil if the map must be one file.
	Save func(path string, data []byte) error

	EmbedTilesets bool
}

// Cells stands in a JSON document for a value that grows with the map. It writes that value, and
// stops with the context's error if that is cancelled.
type Cells func(ctx context.Context, out *bytes.Buffer) error

// WriteJSON writes a document of maps and slices as encoding/json does, and has its [Cells] write
// themselves. So the bulk of a large map is written once, and can be interrupted.
func WriteJSON(ctx context.Context, out *bytes.Buffer, document any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	w := jsonWriter{ctx: ctx, out: out, encoder: encoder}
	w.value(document)
	out.WriteByte('\n')
	return w.err
}

type jsonWriter struct {
	ctx     context.Context
	out     *bytes.Buffer
	encoder *json.Encoder
	err     error // the first
}

func (w *jsonWriter) value(v any) {
	if w.err != nil {
		return
	}
	switch v := v.(type) {
	case Cells:
		w.err = v(w.ctx, w.out)
	case map[string]any:
		w.object(v)
	case []any:
		w.out.WriteByte('[')
		for i, item := range v {
			w.separate(i)
			w.value(item)
		}
		w.out.WriteByte(']')
	default:
		if w.err = w.encoder.Encode(v); w.err == nil {
			w.out.Truncate(w.out.Len() - 1) // the encoder ends each value with a new line
		}
	}
}

func (w *jsonWriter) object(fields map[string]any) {
	w.err = w.ctx.Err()
	w.out.WriteByte('{')
	for i, key := range slices.Sorted(maps.Keys(fields)) {
		w.separate(i)
		w.value(key)
		w.out.WriteByte(':')
		w.value(fields[key])
	}
	w.out.WriteByte('}')
}

func (w *jsonWriter) separate(index int) {
	if index > 0 {
		w.out.WriteByte(',')
	}
}
