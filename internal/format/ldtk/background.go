package ldtk

import (
	"image"
	"math"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

// A background is the image behind a level.
type background struct {
	path, fit string
	pivot     [2]float64
}

// A placement says which part of a background shows, and where.
type placement struct {
	TopLeftPx [2]int     `json:"topLeftPx"`
	Scale     [2]float64 `json:"scale"`
	CropRect  [4]float64 `json:"cropRect"` // x, y, width and height
}

// background returns the level's background, and whether it has one.
func (d *draft) background() (background, bool) {
	example := decodeObject([]byte(d.examples[0].Data))
	path := text(example["bgRelPath"])
	return background{
		path:  textio.Resolve(d.examples[0].Dir, path),
		fit:   text(example["bgPos"]),
		pivot: [2]float64{fraction(example["bgPivotX"]), fraction(example["bgPivotY"])},
	}, path != ""
}

// placeBackground returns a level's __bgPos. As in LDtk, that is null without an image that can be read.
func (d *draft) placeBackground(open format.Opener) *placement {
	b, has := d.background()
	if !has {
		return nil
	}
	data, err := open(b.path)
	if err != nil {
		return nil
	}
	size, err := art.Size(data)
	if err != nil || size.X < 1 || size.Y < 1 {
		return nil
	}
	return b.place(size, image.Pt(d.PxWid, d.PxHei))
}

// place fits an image of some size to a level.
func (b background) place(size, level image.Point) *placement {
	whole := [2]float64{float64(size.X), float64(size.Y)}
	room := [2]float64{float64(level.X), float64(level.Y)}
	p := &placement{Scale: [2]float64{1, 1}}
	across := room[0] / whole[0]
	down := room[1] / whole[1]
	switch b.fit {
	case "Contain":
		p.Scale = [2]float64{min(across, down), min(across, down)}
	case "Cover":
		p.Scale = [2]float64{max(across, down), max(across, down)}
	case "CoverDirty":
		p.Scale = [2]float64{across, down}
	}
	for axis, scale := range p.Scale {
		shown := math.Min(whole[axis], room[axis]/scale)
		p.CropRect[axis] = b.pivot[axis] * (whole[axis] - shown)
		p.CropRect[axis+2] = shown
		p.TopLeftPx[axis] = int(b.pivot[axis] * (room[axis] - float64(shown*scale)))
	}
	return p
}
