package cases

import (
	"fmt"
	"strings"
)

func (s *suite) addAll() {
	for _, topic := range []struct {
		name string
		add  func()
	}{
		{"text maps", s.textMaps},
		{"a platformer", s.platformer},
		{"Tiled maps", s.tiledMaps},
		{"pictures", s.pictures},
		{"chunks", s.chunks},
		{"finite worlds", s.finiteWorlds},
		{"changing a map", s.changingAMap},
		{"solving", s.solving},
		{"a match", s.match},
		{"a bot", s.bot},
		{"a saved match", s.savedMatch},
		{"errors", s.errors},
	} {
		s.topic = topic.name
		topic.add()
	}
}

// learn returns the handle of a model, which the command has saved as well.
func (s *suite) learn(model, args string, request object) int {
	fields, _ := s.json("learn " + args + " --out " + model)
	handle := s.hold("model", "learn", request, fields)
	s.ask("save_model", object{"model": handle, "name": model}, object{"file": s.file(model)})
	return handle
}

// generate asks for the last map that a command makes.
func (s *suite) generate(model int, args, extension string, request object) {
	index, _ := request["index"].(int)
	folder := fmt.Sprint("out-", len(s.cases))
	name := fmt.Sprintf("%s/map-%04d.%s", folder, index+1, extension)
	want := s.made(fmt.Sprintf("generate %s --count %d --out %s", args, index+1, folder), name)
	s.ask("generate", with(request, object{"model": model, "name": name}), want)
}

func (s *suite) check(args string, request object) {
	fields, status := s.json("check " + args)
	s.ask("check", request, with(fields, object{"status": status}))
}

func (s *suite) textMaps() {
	legend := s.text("dungeon/legend.json")
	examples := s.files("dungeon/*.txt")
	model := s.learn("dungeon.model", "dungeon --legend dungeon/legend.json", object{"examples": examples, "legend": legend})
	s.generate(model, "dungeon.model --size 30x20 --seed 7 --rule walk --tiles $=2..3 --weight ~=1.5", "txt", object{
		"width": 30, "height": 20, "seed": 7, "index": 1, "rules": rule("walk"), "tiles": []string{"$=2..3"}, "weights": object{"~": 1.5},
	})
	loaded := s.hold("model", "load_model", object{"file": s.file("dungeon.model")}, nil)
	s.generate(loaded, "dungeon.model --pin pins/entrance.txt --seed 18446744073709551615", "txt", object{
		"pins": s.file("pins/entrance.txt"), "seed": uint64(1<<64 - 1),
	})
	s.write("mask.txt", "####**********####\n"+strings.Repeat("******************\n", 12))
	s.generate(loaded, "dungeon.model --mask mask.txt --seed 2", "txt", object{"mask": s.file("mask.txt"), "seed": 2})

	s.check("dungeon/crypt.txt --legend dungeon/legend.json --rule walk", object{
		"map": s.file("dungeon/crypt.txt"), "legend": parse(s.t, legend), "rules": rule("walk"),
	})
	s.write("keys.json", `{"version": 2, "tiles": {"#": ["solid"], "·": [], "S": ["start"], "🚪": ["goal"],
		"k": ["key:é"], "D": ["lock:é"]}}`)
	for i, text := range []string{"k·S·D🚪\n", "S·Dk🚪\n"} {
		name := fmt.Sprintf("keys-%d.txt", i)
		s.write(name, text)
		s.check(name+" --legend keys.json --rule walk", object{"map": s.file(name), "legend": s.text("keys.json"), "rules": rule("walk")})
	}
}

func (s *suite) platformer() {
	const legend = "legends/meadow-movement.json"
	s.check("meadow/lake.txt --rule platformer --legend "+legend, object{
		"map": s.file("meadow/lake.txt"), "legend": parse(s.t, s.text(legend)), "rules": rule("platformer"),
	})
	model := s.learn("meadow.model", "meadow --legend "+legend, object{"examples": s.files("meadow/*.txt"), "legend": s.text(legend)})
	s.generate(model, "meadow.model --size 40x14 --seed 3 --rule platformer --jumps 1..", "txt", object{
		"width": 40, "height": 14, "seed": 3, "rules": rule("platformer", object{"jumps": "1.."}),
	})
}

func (s *suite) tiledMaps() {
	reading := object{"legend": s.text("village/legend.json"), "files": s.files("village/*.tsx", "village/*.png")}
	model := s.learn("village.model", "village --legend village/legend.json", with(reading, object{"examples": s.files("village/*.tmx")}))
	s.generate(model, "village.model --seed 1 --rule walk", "tmx", object{"seed": 1, "rules": rule("walk")})
	s.generate(model, "village.model --seed 2 --format tmj --embed-tilesets", "tmj", object{"seed": 2, "embed_tilesets": true})
	s.check("village/thornby.tmx --legend village/legend.json --rule walk", with(reading, object{
		"map": s.file("village/thornby.tmx"), "rules": rule("walk"),
	}))
}

// pictures has files that are not text, in both directions.
func (s *suite) pictures() {
	s.json("generate dungeon.model --size 16x12 --seed 1 --format png --out drawn")
	model := s.learn("drawn.model", "drawn/map-0001.png", object{"examples": s.files("drawn/*.png")})
	s.generate(model, "drawn.model --seed 5", "png", object{"seed": 5})
}

func (s *suite) chunks() {
	model := s.hold("model", "load_model", object{"file": s.file("dungeon.model")}, nil)
	world := s.hold("world", "world", object{"model": model, "width": 24, "height": 16, "seed": 4, "rules": rule("walk")}, nil)
	s.json("generate dungeon.model --size 24x16 --seed 4 --rule walk --chunk 0,0 --chunk=-3,2000000000 --out world")
	for _, at := range [][2]int{{-3, 2_000_000_000}, {0, 0}} {
		name := fmt.Sprintf("world/chunk_%d_%d.txt", at[0], at[1])
		s.ask("chunk", object{"world": world, "x": at[0], "y": at[1], "name": name}, object{"file": s.file(name)})
	}
}

func (s *suite) finiteWorlds() {
	legend := s.text("keep/legend.json")
	model := s.learn("keep.model", "keep --legend keep/legend.json", object{"examples": s.files("keep/*.txt"), "legend": legend})
	s.json("world keep.model --levels 2x1 --seed 1 --out castle/castle.world")
	world := s.file("castle/castle.world")
	s.ask("levels", object{"model": model, "columns": 2, "rows": 1, "seed": 1, "name": world["name"]}, object{"file": world})

	fields, status := s.json("check castle/castle.world --rule walk")
	request := object{"maps": []object{world}, "files": s.files("castle/*.t*", "castle/*.png"), "rules": rule("walk")}
	s.ask("check_world", request, with(fields, object{"status": status}))
	fields, status = s.json("check keep --legend keep/legend.json --rule walk --world")
	request = object{"maps": s.files("keep/*.txt"), "legend": legend, "rules": rule("walk")}
	s.ask("check_world", request, with(fields, object{"status": status}))
}

func (s *suite) changingAMap() {
	old := object{"model": s.hold("model", "load_model", object{"file": s.file("dungeon.model")}, nil), "map": s.file("dungeon/crypt.txt")}
	s.json("grow dungeon/crypt.txt dungeon --legend dungeon/legend.json --bottom 8 --overlap 2 --seed 1 --out deeper.txt")
	s.ask("grow", with(old, object{"bottom": 8, "overlap": 2, "seed": 1, "name": "deeper.txt"}), object{"file": s.file("deeper.txt")})

	var cells [][]int
	for i := range 8 * 8 {
		cells = append(cells, []int{4 + i%8, 4 + i/8})
	}
	s.json("reroll dungeon.model --map dungeon/crypt.txt --cells 4,4..11,11 --seed 1 --out other.txt")
	s.ask("redraw", with(old, object{"cells": cells, "seed": 1, "name": "other.txt"}), object{"file": s.file("other.txt")})
}

func (s *suite) solving() {
	board := object{"map": s.file(courtyard)}
	fields, _ := s.json("solve " + courtyard + " --pursuers 2 --play --all")
	s.ask("solve", with(board, object{"pursuers": 2, "play": true, "all": true}), fields)
	fields, _ = s.json("solve " + courtyard + " --pursuer 0,0 --evader 9,8 --exit 11,9")
	s.ask("solve", with(board, object{"pursuer": pieces(0, 0), "evader": pieces(9, 8), "exit": [][]int{{11, 9}}}), fields)

	const petersen = "IheA@GUAo"
	s.write("petersen.g6", petersen+"\n")
	fields, _ = s.json("solve petersen.g6 --play")
	delete(fields, "name")
	s.ask("solve", object{"graph": object{"text": petersen}, "play": true}, fields)

	s.check(courtyard+" --rule chase --pursuers 2 --edits 0", with(board, object{"rules": rule("chase", object{"pursuers": 2})}))
}

func (s *suite) errors() {
	s.write("ragged.txt", "###\n#\n###\n")
	s.refuse("check", object{"map": s.file("ragged.txt"), "rules": rule("walk")}, "check ragged.txt --rule walk")
	model := s.hold("model", "load_model", object{"file": s.file("dungeon.model")}, nil)
	s.refuse("generate", object{"model": model, "weights": object{"no_such": 2}}, "generate dungeon.model --weight no_such=2 --out none")
	s.refuse("generate", object{"model": model, "width": 4, "height": 4, "seed": 1, "tiles": []string{"#=99"}},
		"generate dungeon.model --size 4x4 --seed 1 --tiles #=99 --out none")

	// Where the command would name a flag, a binding names the field.
	s.add("solve", object{"map": s.file(courtyard), "sight": -1}, "error", object{
		"status": 2, "message": `"sight" cannot be -1; give a distance from 0, or leave it out`,
	})

	// The command has no handles, so these statuses are the manual's.
	s.add("move", object{"match": model}, "error", object{"status": 2})
	s.ask("free", object{"handle": model}, object{"held": s.handles - 1})
	s.add("generate", object{"model": model}, "error", object{"status": 2})
}
