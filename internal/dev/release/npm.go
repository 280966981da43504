package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
)

// npm publishes the package for JavaScript, as the tarball that npm installs. It needs only Go.
func (r *release) npm() error {
	const reactor = "./bindings/js/reactor"
	env := []string{"GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0"}
	module := filepath.Join(r.work, "quarry.wasm")
	flags := []string{"build", "-trimpath", "-buildvcs=false", "-buildmode=c-shared", "-tags", "reactor"}
	if _, err := run(env, "go", append(flags, "-ldflags", "-s -w -X main.version="+r.version, "-o", module, reactor)...); err != nil {
		return err
	}
	c := newContents("package")
	c.copyFolder("src", "bindings/js/src")
	c.copyFile("src/quarry.wasm", module)
	manifest, err := npmManifest(r.number())
	c.add("package.json", manifest, err)
	c.addReadme("javascript.md")
	c.addLicences(".", env, reactor)
	return r.publishPacked("quarry-maps-"+r.number()+".tgz", c, packTar)
}

// npmManifest returns package.json with its version, and without what only the checkout needs.
func npmManifest(version string) ([]byte, error) {
	text, err := os.ReadFile("bindings/js/package.json")
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage // raw, since the order within "exports" matters
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, err
	}
	fields["version"] = json.RawMessage(strconv.Quote(version))
	delete(fields, "scripts")
	delete(fields, "devDependencies")
	return json.MarshalIndent(fields, "", "  ")
}
