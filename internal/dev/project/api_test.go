package project

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
)

var public = []string{"tilemap", "mapfile", "generate", "playable", "chase", "rulebook", "judge", "examples"}

func TestAPIIsAsReleased(t *testing.T) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(testkit.Output(t, "", "go", "list", "-export", "-f", "{{.Export}}", path)))
	})
	var api []string
	for _, name := range public {
		scope := testkit.Must(compiled.Import(module + name))(t).Scope()
		for _, id := range scope.Names() {
			if token.IsExported(id) {
				api = append(api, promises(name+"."+id, scope.Lookup(id))...)
			}
		}
	}
	for _, line := range api {
		if strings.Contains(line, "internal/") {
			t.Errorf("an internal type shows: %s", line)
		}
	}
	testkit.Record(t, "api.txt", api)
}

// promises lists what a program can rely on in one exported name.
func promises(name string, object types.Object) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, name+fmt.Sprintf(format, args...)) }
	switch object := object.(type) {
	case *types.Const:
		add(" const %s = %s", describe(object.Type()), object.Val().ExactString())
	case *types.TypeName:
		if fields, ok := object.Type().Underlying().(*types.Struct); ok {
			add(" struct")
			if types.Comparable(fields) && fields.NumFields() > 0 && fields.Field(0).Exported() {
				add(" comparable")
			}
			for i := range fields.NumFields() {
				if f := fields.Field(i); f.Exported() {
					add(".%s %s", f.Name(), strings.TrimSpace(describe(f.Type())+" "+fields.Tag(i)))
				}
			}
		} else {
			add(" type %s", describe(object.Type().Underlying()))
		}
		for method := range object.Type().(*types.Named).Methods() {
			if method.Exported() {
				add(".%s on %s: %s", method.Name(), describe(method.Signature().Recv().Type()), describe(method.Type()))
			}
		}
	default:
		add(" %s", describe(object.Type()))
	}
	return lines
}

// describe returns a type without the names of its parameters.
func describe(of types.Type) string {
	if f, ok := of.(*types.Signature); ok {
		unnamed := func(list *types.Tuple) *types.Tuple {
			var vars []*types.Var
			for v := range list.Variables() {
				vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
			}
			return types.NewTuple(vars...)
		}
		of = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(of, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) })
}
