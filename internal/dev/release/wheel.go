package main

import (
	"crypto/sha256"
	"debug/elf"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const wheelMetadata = `Metadata-Version: 2.4
Name: quarry-maps
Version: %s
Summary: Learns tile maps from examples, generates new ones, and proves that they can be played.
License-Expression: MIT
License-File: LICENSE
License-File: THIRD-PARTY.txt
Classifier: Typing :: Typed
Requires-Python: >=3.10
Requires-Dist: numpy>=1.23
Provides-Extra: graphs
Requires-Dist: networkx; extra == "graphs"
Provides-Extra: env
Requires-Dist: gymnasium>=1.0; extra == "env"
Requires-Dist: pettingzoo>=1.24; extra == "env"
Description-Content-Type: text/markdown

%s`

// wheels publishes a wheel for each target. The package loads the library through ctypes, so one wheel suits every Python 3.
func (r *release) wheels() error {
	name := "quarry_maps-" + pythonVersion(r.number())
	info := name + ".dist-info/"
	for _, t := range r.targets {
		tag, err := r.wheelTag(t)
		if err != nil {
			return err
		}
		c := newContents(".")
		c.copyFolder("quarry", "bindings/python/src/quarry", ".*", "__pycache__", "*quarry.*")
		r.addLibrary(c, "quarry", t)
		c.addLicences(info+"licenses", t.libraryEnv(), libraryPackage)
		page, err := readme("python.md")
		c.add(info+"METADATA", fmt.Appendf(nil, wheelMetadata, pythonVersion(r.number()), page), err)
		c.add(info+"WHEEL", []byte("Wheel-Version: 1.0\nGenerator: quarry\nRoot-Is-Purelib: false\nTag: "+tag+"\n"), nil)
		var record []byte
		for _, file := range slices.Sorted(maps.Keys(c.files)) {
			data := c.files[file].Data
			sum := sha256.Sum256(data)
			record = fmt.Appendf(record, "%s,sha256=%s,%d\n", file, base64.RawURLEncoding.EncodeToString(sum[:]), len(data))
		}
		c.add(info+"RECORD", append(record, info+"RECORD,,\n"...), nil)
		if err := r.publishPacked(name+"-"+tag+".whl", c, packZip); err != nil {
			return err
		}
	}
	return nil
}

// wheelTag returns the systems that a target's wheel suits. On Linux, that is from the newest glibc whose symbols the library uses.
func (r *release) wheelTag(t target) (string, error) {
	if t.system != "linux" {
		return "py3-none-" + platforms[t].wheel, nil
	}
	built, err := r.library(t)
	if err != nil {
		return "", err
	}
	file, err := elf.Open(built)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it is only read
	symbols, err := file.ImportedSymbols()
	newest := 17 // installers know no older glibc on every processor
	for _, symbol := range symbols {
		var minor int
		if _, err := fmt.Sscanf(symbol.Version, "GLIBC_2.%d", &minor); err == nil {
			newest = max(newest, minor)
		}
	}
	return fmt.Sprintf("py3-none-manylinux_2_%d_%s", newest, platforms[t].wheel), err
}

var (
	versionParts = regexp.MustCompile(`^([\d.]+)(?:-(alpha|beta|rc)\.?(\d+))?(.*)$`)
	separators   = regexp.MustCompile(`[.+-]+`)
)

// pythonVersion writes a version as PEP 440 does. A suffix that Python has no form for becomes a local label.
func pythonVersion(number string) string {
	parts := versionParts.FindStringSubmatch(number)
	version := parts[1] + map[string]string{"alpha": "a", "beta": "b", "rc": "rc"}[parts[2]] + parts[3]
	rest := parts[4]
	if rest == "" {
		return version
	}
	if rest[0] == '-' {
		version += ".dev0"
	}
	return version + "+" + strings.ToLower(strings.Trim(separators.ReplaceAllString(rest, "."), "."))
}
