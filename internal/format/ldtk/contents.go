package ldtk

// tableOfContents lists the entities of each kind that the project exports in that way.
func (w *writer) tableOfContents() []any {
	withOldList := w.hasFlag("ExportOldTableOfContentData") || text(w.root["jsonVersion"]) < "1.5"
	var entities []*newEntity
	for _, world := range w.worlds {
		for _, lv := range world.levels {
			entities = append(entities, lv.entitiesInOrder()...)
		}
	}
	table := []any{}
	for _, def := range w.defs.Entities {
		if !def.ExportToToc {
			continue
		}
		references, data := []any{}, []any{}
		for _, e := range entities {
			if integer(e.json["defUid"]) != def.UID {
				continue
			}
			data = append(data, e.contentsEntry(def))
			if withOldList {
				references = append(references, e.reference())
			}
		}
		table = append(table, object{"identifier": def.Identifier, "instances": references, "instancesData": data})
	}
	return table
}

func (e *newEntity) contentsEntry(def entityDef) object {
	fields := object{}
	for _, f := range fieldsOf(e.json) {
		if own := f.def(def.FieldDefs); own != nil && own.ExportToToc {
			fields[f.name()] = f["__value"]
		}
	}
	at := e.px.Add(e.level.corner)
	return object{
		"iids": e.reference(), "fields": fields,
		"worldX": at.X, "worldY": at.Y, "widPx": e.json["width"], "heiPx": e.json["height"],
	}
}
