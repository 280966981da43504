package tiled

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

// embed puts in the map all that it takes from its tilesets' and templates' files, for a loader that reads only the map.
func (w *writer) embed() error {
	if err := w.detachTemplates(); err != nil {
		return err
	}
	for _, entry := range children(w.root, "tileset") {
		if entry.Attr("source") == "" {
			continue
		}
		own, err := w.load(entry.Attr("source"), "tileset")
		if err != nil {
			return err
		}
		set(own, "version", nil, "tiledversion", nil, "firstgid", nil)
		set(entry, "source", nil)
		entry.Attrs = append(entry.Attrs, own.Attrs...)
		entry.Children = own.Children
	}
	return nil
}

// pathOf returns the file that a path in the map stands for.
func (w *writer) pathOf(source string) string { return textio.Resolve(filepath.Dir(w.File), source) }

// load reads a tileset or a template that the map names, and makes its paths relative to the map.
func (w *writer) load(source, kind string) (*element, error) {
	path := w.pathOf(source)
	data, err := w.Open(path)
	if err != nil {
		return nil, format.Fail(w.File, 0, advice.PutForExamples, "the %s %q cannot be opened: %v", kind, path, err)
	}
	root, err := parse(path, data, kind)
	if err != nil {
		return nil, err
	}
	rebase(root, filepath.Dir(path), w.File)
	return root, nil
}

// A template is an object that others are instances of.
type template struct {
	object  *element
	tileset *element // names the file of its tile, if it has one
}

func (w *writer) templateOf(object *element) (*template, error) {
	source := object.Attr("template")
	if w.templates[source] == nil {
		root, err := w.load(source, "template")
		if err != nil {
			return nil, err
		}
		w.templates[source] = &template{cmp.Or(root.Child("object"), newElement("object")), root.Child("tileset")}
	}
	return w.templates[source], nil
}

// detachTemplates makes each instance of a template an object of its own.
func (w *writer) detachTemplates() error {
	for _, object := range w.outsideTilesets("object") {
		if err := w.detach(object); err != nil {
			return err
		}
	}
	sortChildren(w.root)
	return nil
}

func (w *writer) detach(object *element) error {
	if object.Attr("template") == "" {
		return nil
	}
	base, err := w.templateOf(object)
	if err != nil {
		return err
	}
	if object.Attr("gid") == "" && gidOf(base.object) > 0 && base.tileset != nil {
		first, err := w.firstIDOf(base.tileset.Attr("source"))
		if err != nil {
			return err
		}
		set(object, "gid", gidOf(base.object)-uint32(whole(base.tileset, "firstgid"))+first)
	}
	return w.inherit(object)
}

// inherit gives an object the attributes, the shape and the properties of its template, where it has none of its own.
func (w *writer) inherit(object *element) error {
	if object.Attr("template") == "" {
		return nil
	}
	t, err := w.templateOf(object)
	if err != nil {
		return err
	}
	base := clone(t.object)
	set(object, "template", nil)
	set(base, "id", nil, "gid", nil)
	if classOf(object) != "" {
		set(base, "type", nil, "class", nil)
	}
	for _, own := range object.Attrs {
		set(base, own.Name.Local, nil)
	}
	object.Attrs = append(object.Attrs, base.Attrs...)
	isShape := func(e *element) bool { return e.Name != "properties" }
	if i := slices.IndexFunc(base.Children, isShape); i >= 0 && !slices.ContainsFunc(object.Children, isShape) {
		object.Children = append(object.Children, base.Children[i])
	}
	inheritProperties(object, base)
	return nil
}

// inheritProperties adds to an element the properties of another that it lacks, down to the members of classes.
func inheritProperties(e, base *element) {
	for _, theirs := range children(base.Child("properties"), "property") {
		all := within(e, "properties")
		i := slices.IndexFunc(all.Children, func(own *element) bool { return own.Attr("name") == theirs.Attr("name") })
		if i < 0 {
			all.Children = append(all.Children, theirs)
		} else if all.Children[i].Attr("type") == "class" {
			inheritProperties(all.Children[i], theirs)
		}
	}
	sortChildren(e)
}

// firstIDOf returns the first id of the tileset in a file, which it adds to the map if need be.
func (w *writer) firstIDOf(source string) (uint32, error) {
	for _, entry := range children(w.root, "tileset") {
		if entry.Attr("source") == source {
			return uint32(whole(entry, "firstgid")), nil
		}
	}
	entry := newElement("tileset", "firstgid", 1, "source", source)
	sets, err := loadTilesets(w.File, &element{Children: []*element{entry}}, w.Open)
	if err != nil {
		return 0, err
	}
	return w.addTileset(entry, tilesetDetail{Span: sets[0].span()}), nil
}
