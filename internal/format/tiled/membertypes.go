package tiled

import "slices"

// giveTypes gives the members of each class property the types that the game's project defines for them.
// JSON holds only their values, so that a path, a colour or a reference looks like any string or number.
func (c *classes) giveTypes(root *element) {
	walk(root, func(e *element) {
		members := children(e.Child("properties"), "property")
		if !isProperty(e) || len(members) == 0 {
			return
		}
		defined := children(c.named(e.Attr("propertytype")).Child("properties"), "property")
		for _, member := range members {
			i := slices.IndexFunc(defined, func(d *element) bool { return d.Attr("name") == member.Attr("name") })
			if i >= 0 {
				takeType(member, defined[i])
			}
		}
	})
}

// takeType gives a member the type of its definition, if its value can be of that type.
func takeType(member, definition *element) {
	kind := definition.Attr("type")
	switch own := member.Attr("type"); {
	case own == kind:
	case own == "int" && (kind == "float" || kind == "object"), own == "string" && (kind == "file" || kind == "color"):
		set(member, "type", kind)
	default:
		return
	}
	if name := definition.Attr("propertytype"); name != "" {
		set(member, "propertytype", name)
	}
}
