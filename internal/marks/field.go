package marks

import (
	"encoding/json"

	"github.com/quarry-maps/quarry/tilemap"
)

// WithField returns a legend as it would be read if one field of its file had another value.
func WithField(legend *tilemap.Legend, name string, value any) (*tilemap.Legend, error) {
	data, err := legend.MarshalJSON()
	if err != nil {
		return nil, err
	}
	fields := map[string]any{}
	if err = json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	fields[name] = value
	if data, err = json.Marshal(fields); err != nil {
		return nil, err
	}
	return tilemap.ParseLegend("legend", data)
}
