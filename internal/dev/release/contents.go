package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
)

// The contents are the files of one package. After the first error nothing more is added.
type contents struct {
	files  fstest.MapFS
	folder string // that each name is put in
	err    error
}

func newContents(folder string) *contents { return &contents{files: fstest.MapFS{}, folder: folder} }

func (c *contents) add(name string, data []byte, err error) {
	c.err = cmp.Or(c.err, err)
	if c.err == nil {
		c.files[path.Join(c.folder, name)] = &fstest.MapFile{Data: data}
	}
}

func (c *contents) copyFile(name, from string) {
	data, err := os.ReadFile(from)
	c.add(name, data, err)
}

// copyFolder adds the files under a folder, but for those whose names, or whose folders' names, match a pattern.
func (c *contents) copyFolder(name, from string, without ...string) {
	err := fs.WalkDir(os.DirFS(from), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == "." {
			return err
		}
		unwanted := slices.ContainsFunc(without, func(pattern string) bool {
			matches, _ := path.Match(pattern, entry.Name()) // the patterns are ours
			return matches
		})
		if unwanted && entry.IsDir() {
			return fs.SkipDir
		}
		if !unwanted && !entry.IsDir() {
			c.copyFile(path.Join(name, file), filepath.Join(from, file))
		}
		return nil
	})
	c.err = cmp.Or(c.err, err)
}

var relativeLink = regexp.MustCompile(`!?\[([^\]\n]+)\]\([\w./#-]+\)`)

// readme returns a page of the manual as a package's README. Its links would lead nowhere there, so only their text is kept.
func readme(page string) ([]byte, error) {
	text, err := os.ReadFile(filepath.Join("docs", page))
	parts := strings.Split(string(text), "```")
	for i := 0; i < len(parts); i += 2 { // the others are code
		parts[i] = relativeLink.ReplaceAllString(parts[i], "$1")
	}
	return []byte(strings.Join(parts, "```")), err
}

func (c *contents) addReadme(page string) {
	text, err := readme(page)
	c.add("README.md", text, err)
}

// addLicences adds ours, and those of the modules that a Go program is built from.
func (c *contents) addLicences(folder string, env []string, program string) {
	c.copyFile(path.Join(folder, "LICENSE"), "LICENSE")
	modules, err := run(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}={{.Dir}}{{end}}{{end}}", program)
	notices, failed := licences(slices.Compact(slices.Sorted(strings.Lines(modules))))
	c.add(path.Join(folder, "THIRD-PARTY.txt"), notices, cmp.Or(err, failed))
}

// licences joins those of some modules, each given as its path, =, and its folder. Go's own
// is the same as that of its golang.org/x modules.
func licences(modules []string) (text []byte, err error) {
	for _, module := range modules {
		path, dir, found := strings.Cut(strings.TrimSpace(module), "=")
		if !found {
			continue
		}
		files, _ := filepath.Glob(filepath.Join(dir, "LICENSE*")) // a folder's name is a sound pattern
		if len(files) == 0 {
			return nil, fmt.Errorf("%s has no licence file", path)
		}
		data, err := os.ReadFile(files[0])
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "== %s\n\n%s\n", path, data)
	}
	return text, nil
}
