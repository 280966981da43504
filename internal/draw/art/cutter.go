package art

import (
	"errors"
	"fmt"
	"image"

	"github.com/quarry-maps/quarry/tilemap"
)

// MaxScenePixels bounds the images that one scene decodes and the tiles that it cuts, together.
const MaxScenePixels = 4 * MaxPixels

// A Cutter takes the tiles of one scene from their images, each once. The zero value is ready.
type Cutter struct {
	images map[string]image.Image
	cuts   map[cutKey]image.Image
	pixels int64
}

type cutKey struct {
	source image.Image
	Cut
}

// Image returns the image of some name. It calls decode the first time.
func (c *Cutter) Image(name string, decode func() (image.Image, error)) (image.Image, error) {
	if known := c.images[name]; known != nil {
		return known, nil
	}
	if c.images == nil {
		c.images = map[string]image.Image{}
		c.cuts = map[cutKey]image.Image{}
	}
	picture, err := decode()
	if err != nil {
		return nil, err
	}
	c.images[name] = picture
	return picture, c.spend(picture.Bounds())
}

// Tile returns a cut of one of the cutter's images. A cut that lies wholly off it is one clear pixel.
func (c *Cutter) Tile(source image.Image, cut Cut) (image.Image, error) {
	if !cut.From.Overlaps(source.Bounds()) {
		cut = Cut{From: image.Rect(-1, -1, 0, 0)}
	}
	key := cutKey{source, cut}
	if c.cuts[key] == nil {
		if err := c.spend(cut.From); err != nil {
			return nil, err
		}
		c.cuts[key] = cut.Of(source)
	}
	return c.cuts[key], nil
}

func (c *Cutter) spend(r image.Rectangle) error {
	c.pixels += int64(r.Dx()) * int64(r.Dy())
	if c.pixels > MaxScenePixels {
		cause := fmt.Sprintf("the map's art is past the limit of %d pixels", MaxScenePixels)
		return &tilemap.LimitError{Cause: cause, Mend: "use fewer or smaller tiles"}
	}
	return nil
}

// Undrawable returns the error for an image that could not be opened or decoded. What and name say whose
// it is. An error that already has a cause and a mend is returned as it is.
func Undrawable(err error, file string, line int, what, name string) error {
	if errors.As(err, new(*tilemap.LimitError)) || errors.As(err, new(*tilemap.InputError)) {
		return err
	}
	cause := fmt.Sprintf("%s %q cannot be drawn: %v", what, name, err)
	return &tilemap.InputError{File: file, Line: line, Cause: cause, Mend: "use PNG, JPEG, GIF, BMP or WebP"}
}
