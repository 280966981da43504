package render

import (
	"hash/fnv"
	"image/color"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// A look is how a tile is drawn: a colour for its cell, and shapes on that in a
// square from 0 to 1.
type look struct {
	fill   color.NRGBA
	shapes []Shape
	letter string // for a tile of which nothing is known
}

var (
	sky, floor, wall = RGB(0xcfe9f7), RGB(0xeadfc8), RGB(0x3d4254)
	soil, grass      = RGB(0x96653f), RGB(0x8fc467)
	leaf, wood       = RGB(0x3f8f4f), RGB(0x8a5a33)
	water, gold      = RGB(0x4f9fd6), RGB(0xf2c037)
	stone, brick     = RGB(0x8b8d96), RGB(0xc4714a)
)

// A subject is what decides a tile's look: its tags, the view, and its neighbour.
type subject struct {
	words   []string // of its tags
	side    bool
	exposed bool        // a solid tile with an open cell above it in a side view, or below it from above
	back    color.NRGBA // of empty cells
}

func (s subject) is(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(s.words, w) })
}

// on returns the look of shapes on the background.
func (s subject) on(shapes ...Shape) look { return look{fill: s.back, shapes: shapes} }

// looks gives the look for the first entry that shares a word with a tile's tags.
var looks = []struct {
	words string
	draw  func(subject) look
}{
	{"start", func(s subject) look {
		return s.on(Disc(White, .5, .5, .46), Disc(Blue, .5, .5, .38), Polygon(White, .38, .28, .74, .5, .38, .72))
	}},
	{"goal", func(s subject) look {
		return s.on(Box(Ink, .2, .02, .3, 1), Polygon(Plum, .3, .04, .95, .3, .3, .56))
	}},
	{"pursuer", func(s subject) look { return s.on(pursuerShapes...) }},
	{"evader", func(s subject) look { return s.on(evaderShapes...) }},
	{"pipe", pipe},
	{"question reward", func(subject) look {
		return look{fill: Mix(gold, wood, .5), shapes: []Shape{
			Box(gold, .08, .08, .92, .92),
			Polygon(White, .5, .22, .76, .5, .5, .78, .24, .5),
		}}
	}},
	{"cannon", func(s subject) look { return s.on(Box(wall, .1, 0, .9, 1), Box(Ink, 0, .15, 1, .6)) }},
	{"brick breakable", func(subject) look {
		mortar := Mix(brick, Ink, .35)
		return look{fill: brick, shapes: []Shape{
			Box(mortar, 0, .44, 1, .5),
			Box(mortar, 0, .94, 1, 1),
			Box(mortar, .22, 0, .28, .5),
			Box(mortar, .72, .5, .78, 1),
		}}
	}},
	{"climbable", func(s subject) look {
		return s.on(Box(wood, .14, 0, .27, 1), Box(wood, .73, 0, .86, 1), Box(wood, .14, .06, .86, .2), Box(wood, .14, .56, .86, .7))
	}},
	{"solidtop", func(s subject) look { return s.on(Box(wood, 0, 0, 1, .34), Box(Mix(wood, gold, .5), 0, 0, 1, .14)) }},
	{"water", func(subject) look {
		return look{fill: water, shapes: []Shape{
			Line(Mix(water, White, .3), .07, .25, .52, .37, .44, .5, .52, .62, .44, .75, .52),
		}}
	}},
	{"lava", func(subject) look {
		return look{fill: RGB(0xe8772e), shapes: []Shape{Disc(gold, .35, .4, .1), Disc(gold, .7, .68, .07)}}
	}},
	{"mountain", func(subject) look {
		return look{fill: RGB(0xb0aca3), shapes: []Shape{
			Polygon(RGB(0x66656e), .1, .82, .5, .1, .9, .82),
			Polygon(White, .36, .36, .5, .1, .64, .36),
		}}
	}},
	{"hill", func(subject) look {
		return look{fill: RGB(0xb9b877), shapes: []Shape{Line(RGB(0x85824a), .08, .2, .62, .36, .42, .5, .38, .64, .42, .8, .62)}}
	}},
	{"forest", func(subject) look {
		return look{fill: RGB(0x67a858), shapes: []Shape{
			Box(wood, .45, .7, .55, .9),
			Polygon(RGB(0x2b6b3f), .2, .74, .5, .08, .8, .74),
		}}
	}},
	{"tree", func(s subject) look { return s.on(Box(wood, .43, .55, .57, 1), Disc(leaf, .5, .38, .37)) }},
	{"flower", func(s subject) look {
		return s.on(Box(leaf, .46, .65, .54, 1), Disc(White, .5, .62, .17), Disc(gold, .5, .62, .08))
	}},
	{"cloud", cloud},
	{"house", func(subject) look {
		return look{fill: grass, shapes: []Shape{
			Box(White, .26, .46, .74, .82),
			Polygon(RGB(0xb5482f), .14, .5, .5, .14, .86, .5),
			Box(wood, .44, .6, .56, .82),
		}}
	}},
	{"sand", func(subject) look { return look{fill: RGB(0xefdda6)} }},
	{"grass", func(subject) look { return look{fill: grass} }},
	{"deadly", spikes},
	{"solid", solid},
	{"moving enemy", func(s subject) look {
		return s.on(Disc(Plum, .5, .6, .38), Box(Plum, .12, .6, .88, 1), Disc(White, .35, .55, .1), Disc(White, .65, .55, .1))
	}},
	{"hazard", spikes},
	{"collectable", func(s subject) look { return s.on(Disc(Mix(gold, wood, .6), .5, .5, .33), Disc(gold, .5, .5, .25)) }},
	{"door", func(s subject) look { return s.on(Box(wood, .12, .05, .88, 1), Disc(gold, .7, .55, .07)) }},
	{"empty sky floor", func(s subject) look { return s.on() }},
}

// The two sides of a chase differ in shape as well as in colour.
var (
	pursuerShapes = []Shape{Disc(White, .5, .5, .44), Disc(Blue, .5, .5, .36)}
	evaderShapes  = []Shape{Polygon(White, .5, 0, 1, .5, .5, 1, 0, .5), Polygon(Red, .5, .11, .89, .5, .5, .89, .11, .5)}
)

// Piece returns the shapes of a pursuer or an evader, of some size, round a point.
func Piece(pursuer bool, middle Point, size float64) []Shape {
	shapes := slices.Clone(evaderShapes)
	if pursuer {
		shapes = slices.Clone(pursuerShapes)
	}
	for i, s := range shapes {
		shapes[i] = s.placed(Point{middle.X - size/2, middle.Y - size/2}, Point{size, size})
	}
	return shapes
}

func solid(s subject) look {
	l := look{fill: wall}
	switch {
	case s.side && s.exposed:
		l = look{fill: soil, shapes: []Shape{Box(leaf, 0, 0, 1, .36), Box(grass, 0, 0, 1, .24)}}
	case s.side:
		l = look{fill: soil, shapes: []Shape{Box(Mix(soil, Ink, .15), .2, .25, .36, .37), Box(Mix(soil, Ink, .15), .62, .66, .78, .78)}}
	case s.exposed:
		l.shapes = []Shape{Box(Mix(wall, stone, .6), 0, .6, 1, 1)}
	}
	return l
}

func pipe(s subject) look {
	left := 0.0
	right := 1.0
	shine := Mix(leaf, White, .35)
	if !s.is("top") && s.is("left") {
		left = .14
	} else if !s.is("top") && s.is("right") {
		right = .86
	}
	l := s.on(Box(leaf, left, 0, right, 1))
	if !s.is("right") {
		l.shapes = append(l.shapes, Box(shine, .3, 0, .5, 1))
	}
	if s.is("top") {
		l.shapes = append(l.shapes, Box(Mix(leaf, Ink, .4), 0, .88, 1, 1))
	}
	return l
}

func cloud(s subject) look {
	switch {
	case s.is("left"):
		return s.on(Disc(White, .3, .66, .24), Disc(White, .68, .5, .32), Box(White, .3, .5, 1, .9))
	case s.is("right"):
		return s.on(Disc(White, .72, .68, .22), Disc(White, .3, .56, .3), Box(White, 0, .5, .72, .9))
	}
	return s.on(Disc(White, .5, .55, .35))
}

var plainFills = []uint32{0xe6c58b, 0x9fc7a5, 0xa9bfe0, 0xd9a6b8, 0xc5b3e0, 0xe0ae8f, 0x9fd0cf, 0xcfd08f, 0xb9b2a6}

// lookOf returns the look of a tile. One that its tags do not describe gets a
// colour by its name and shows that name, unless it is the background.
func lookOf(l *tilemap.Legend, name string, s subject, background bool) look {
	tags, _ := l.Tags(name)
	s.words = strings.FieldsFunc(strings.ToLower(strings.Join(tags, " ")), func(r rune) bool { return r == ' ' || r == '-' || r == '_' })
	s.back = floor
	if s.side {
		s.back = sky
	}
	if paint := l.Color(name); paint != "" {
		return look{fill: parseColor(paint)}
	}
	if len(name) >= len("#rrggbb") && name[0] == '#' { // a pixel
		return look{fill: parseColor(name[:len("#rrggbb")])}
	}
	for _, entry := range looks {
		if s.is(strings.Fields(entry.words)...) {
			return entry.draw(s)
		}
	}
	if background {
		return s.on()
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // it cannot fail
	return look{fill: RGB(plainFills[hash.Sum32()%uint32(len(plainFills))]), letter: name}
}

func spikes(s subject) look { return s.on(Polygon(wall, 0, 1, .25, .2, .5, 1, .75, .2, 1, 1)) }
