package mapfile_test

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// likeTheLast returns the last of some examples, as a model of them all generates it.
func likeTheLast(t *testing.T, files ...string) *tilemap.Map {
	var examples []*tilemap.Map
	for _, file := range files {
		examples = append(examples, mustRead(t, file))
	}
	spec := examples[len(examples)-1].Spec()
	spec.Origin = testkit.Must(learnFrom(t, examples...).Generate(t.Context(), generate.Request{}))(t).Origin()
	return testkit.Must(tilemap.New(spec))(t)
}

func TestALaterExampleIsDrawnAsItWas(t *testing.T) {
	dir := sampleSet(t)
	layer := func(name, data string) string {
		return `<layer name="` + name + `" width="2" height="2"><data encoding="csv">` + data + `</data></layer>`
	}
	first := room(t, dir, "a.tmx", 2, `<group name="G">`+layer("Floor", "1,1,1,1")+layer("Roof", "0,0,0,2")+`</group>`)
	second := room(t, dir, "b.tmx", 2,
		`<tileset firstgid="40" name="more" tilewidth="4" tileheight="4"><image source="art/a+b.png"/></tileset>`+
			layer("Cellar", "4,4,4,4")+
			`<group name="G">`+layer("Floor", "1,1,0,1")+layer("Rug", "45,3,0,0")+layer("Roof", "0,2,0,0")+`</group>`+
			`<group name="Hidden" visible="0">`+layer("Marks", "3,3,3,3")+layer("Notes", "2,2,2,2")+`</group>`+
			`<objectgroup name="Props"><object gid="2147483691" x="9" y="7" width="4" height="4"/></objectgroup>`)
	merged := write(t, "out.tmx", likeTheLast(t, first, second))
	if n := differing(rasterize(t, merged), rasterize(t, second)); n > 0 {
		t.Errorf("Tiled draws %d pixels otherwise", n)
	}
}

func TestTilesetsOfOneNameMustHaveOneArt(t *testing.T) {
	const floor = `<layer name="L"><data encoding="csv">1,2,3,4</data></layer>`
	other := sampleSet(t)
	files := []string{room(t, sampleSet(t), "a.tmx", 2, floor), room(t, other, "b.tmx", 2, floor)}
	if _, err := mapfile.Encode("out.tmx", likeTheLast(t, files...)); err != nil {
		t.Errorf("copies of one tileset: %v", err)
	}
	var blank bytes.Buffer
	if err := png.Encode(&blank, image.NewGray(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	save(t, filepath.Join(other, "art", "a+b.png"), blank.Bytes())
	_, err := mapfile.Encode("out.tmx", likeTheLast(t, files...))
	if err == nil || !strings.Contains(err.Error(), `both called "a+b"`) {
		t.Errorf("got %v, want the tileset's name", err)
	}
}

// richParts has most of what a tileset, a property and an object can hold.
const richParts = `<properties><property name="verse">  one
two
</property><property name="code" value="007"/><property name="tint" type="color" value="#ff102030"/></properties>
<tileset firstgid="9" name="12" tilewidth="8" tileheight="8" objectalignment="top"><tileoffset x="1" y="-2"/>
<transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
<image source="art/a+b.png" trans="123456" width="16" height="16"/>
<tile id="3" type="7" probability="0.5"><objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>
<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
<wangsets><wangset name="w" type="corner" tile="-1"><wangcolor name="1" color="#ff0000" tile="-1" probability="1"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset>
<wangset name="old" tile="-1"><wangcornercolor name="c" color="#00ff00" tile="-1" probability="1"/>
<wangedgecolor name="e" color="#0000ff" tile="-1" probability="1"/><wangtile tileid="1" wangid="0x10001011"/></wangset></wangsets>
</tileset>
<layer id="1" name="L" width="2" height="2"><data encoding="csv">1,9,12,0</data></layer>
<objectgroup id="2" name="O"><object id="1" x="1" y="1" width="9" height="9"><text wrap="1"> 12 </text></object></objectgroup>`

// asTiledKeepsIt returns a map as Tiled saves it, from its properties on.
func asTiledKeepsIt(t *testing.T, file string) string {
	_, text, _ := strings.Cut(string(testkit.Tiled(t, "tiled", "x.tmx", "--export-map", "tmx", file)), "<properties>")
	return text
}

func TestTilesetsAndPropertiesAreAsTiledKeepsThem(t *testing.T) {
	file := room(t, sampleSet(t), "m.tmx", 2, richParts)
	want := asTiledKeepsIt(t, file)
	for _, name := range []string{"a.tmx", "b.tmj", "c.tmx"} {
		next := filepath.Join(filepath.Dir(file), name)
		file = save(t, next, testkit.Must(mapfile.Encode(next, mustRead(t, file)))(t))
		if got := asTiledKeepsIt(t, file); got != want {
			t.Errorf("Tiled reads %s as %s, want %s", name, got, want)
		}
	}
}
