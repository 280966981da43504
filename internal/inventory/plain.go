package inventory

// PlainTileset is the tileset that a text, CSV or PNG map gets in Tiled's formats. Each of its tiles has its old name as a property.
const PlainTileset = "plain"

// PlainTags returns the tags that the legend gives a tile of the [PlainTileset] by its old name, and whether it gives any.
// So the legend of some text maps serves for what is written from them.
func (v *Inventory) PlainTags(k Kind) (tags []string, listed bool) {
	for _, p := range k.Properties {
		if k.Part.Tileset == PlainTileset && p.Name == "name" {
			return v.Legend.Tags(p.Value)
		}
	}
	return nil, false
}
