package playable

import (
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/tilemap"
)

func notesOn(m *tilemap.Map) []string { return verdict.Notes(m) }

func needSolid(m *tilemap.Map, instead string) error { return verdict.NeedSolid(m, instead) }

func needGround(m *tilemap.Map) error { return verdict.NeedGround(m) }

func partial(m *tilemap.Map) bool { return verdict.Partial(m) }

func mayHave(m *tilemap.Map, tag string) bool { return verdict.MayHave(m, tag) }
