package protocol

import (
	"encoding/json"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// Writing asks for a map as a file, besides its cells. Nothing is written to the disk.
type Writing struct {
	// Name is that of the file. Its extension chooses the format, and paths in the file are relative to it.
	Name          string `json:"name,omitempty"`
	EmbedTilesets bool   `json:"embed_tilesets,omitempty"`
}

// A Written is a new map: its cells, and its file if that was asked for.
type Written struct {
	Map    *Map   `json:"map"`
	File   *File  `json:"file,omitempty"`
	Beside []File `json:"beside,omitempty"` // files that it needs beside it, such as a plain tileset's image
}

func (j *job) write(m *tilemap.Map, w Writing, from *model) (Written, error) {
	out := Written{Map: cellsOf(m)}
	if w.Name == "" {
		return out, nil
	}
	o := mapfile.EncodeOptions{EmbedTilesets: w.EmbedTilesets, Open: from.reading.Open}
	o.Save = func(path string, data []byte) error {
		out.Beside = append(out.Beside, fileOf(path, data))
		return nil
	}
	data, err := o.Encode(j.ctx, w.Name, m)
	out.File = new(fileOf(w.Name, data))
	return out, err
}

// An Order says what maps a model is to make.
type Order struct {
	Model Handle `json:"model"`
	Pins  *Map   `json:"pins,omitempty"` // fixes every cell whose tile is not the wildcard
	Mask  *Map   `json:"mask,omitempty"` // only its cells that have the wildcard or, in an editor's map, any tile are drawn
	api.GenerateRequest
}

// request returns the order with its maps read.
func (o Order) request(j *job, m *model) (r api.GenerateRequest, err error) {
	r = o.GenerateRequest
	r.Model = m.Model
	reading := api.PinOptions(m.reading, m.Model, o.Wildcard)
	if o.Pins != nil {
		r.Pins, err = o.Pins.open(j.ctx, reading)
	}
	if o.Mask != nil && err == nil {
		r.Mask, err = o.Mask.open(j.ctx, reading)
	}
	return r, err
}

// A GenerateRequest asks for one map. It is the one that the command numbers index + 1.
type GenerateRequest struct {
	Envelope
	Order
	Index int `json:"index,omitempty"`
	Writing
}

// A GenerateResult is a new map.
type GenerateResult struct {
	*api.Generated
	Written
	Notes []string `json:"notes,omitempty"` // warnings, as when no example passes the rules
}

func (j *job) generate(r *GenerateRequest) (*GenerateResult, error) {
	m, err := lookUp[*model](&j.handles, r.Model)
	if err != nil {
		return nil, err
	}
	if r.Index < 0 {
		return nil, bad("count from 0", "the index cannot be %d", r.Index)
	}
	warnings, err := m.warningsFor(j.ctx, r.Rules)
	if err != nil {
		return nil, err
	}
	batch, err := j.batchOf(m, r.Order)
	if err != nil {
		return nil, withWarnings(err, warnings)
	}
	generated, err := batch.Map(j.ctx, r.Index)
	if err != nil {
		return nil, withWarnings(err, warnings)
	}
	written, err := j.write(generated.Map, r.Writing, m)
	return &GenerateResult{generated, written, sayNotes(warnings, editorNotes(generated.Map))}, err
}

// batchOf returns the batch of an order. It is the model's last one if the order is the same,
// and holds no file from the disk, which might have changed.
func (j *job) batchOf(m *model, o Order) (*api.Batch, error) {
	key, _ := json.Marshal(o) // it came from JSON
	m.mu.Lock()
	batch, same := m.batch, m.batchKey == string(key)
	m.mu.Unlock()
	if same && !o.Pins.onDisk() && !o.Mask.onDisk() {
		return batch, nil
	}
	request, err := o.request(j, m)
	if err != nil {
		return nil, err
	}
	if batch, err = api.Generate(j.ctx, request); err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.batch = batch
	m.batchKey = string(key)
	return batch, nil
}
