// Release builds Quarry's archives and packages, and their checksums. Run it from the checkout's root:
//
//	go run ./internal/dev/release -version v1.0.0
//
// docs/installing.md says which other programs each package needs.
package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A kind is one thing that a release can have.
type kind struct {
	name       string
	build      func(*release) error
	hasLibrary bool
}

var kinds = []kind{
	{"program", (*release).programs, false},
	{"tiled", (*release).tiled, false},
	{"npm", (*release).npm, false},
	{"c", (*release).cArchives, true},
	{"python", (*release).wheels, true},
	{"csharp", (*release).nuget, true},
}

// A release is one run of the command.
type release struct {
	version string
	out     string
	targets []target
	work    string // a temporary folder
	sums    []byte
}

func main() {
	version := flag.String("version", "", "the release's version, such as v1.0.0")
	out := flag.String("out", "dist", "the folder to write in")
	targets := flag.String(
		"targets",
		"linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64",
		"the systems to build for",
	)
	packages := flag.String("packages", "program tiled npm c python csharp", "what to build")
	flag.Parse()
	log.SetFlags(0)
	if !regexp.MustCompile(`^v\d+\.\d+\.\d+([+-][a-zA-Z\d.+-]+)?$`).MatchString(*version) {
		log.Fatal("release: give -version, such as v1.0.0")
	}
	r := &release{version: *version, out: *out}
	for name := range strings.FieldsSeq(*targets) {
		system, arch, _ := strings.Cut(name, "/")
		r.targets = append(r.targets, target{system, arch})
	}
	if err := r.build(strings.Fields(*packages)); err != nil {
		log.Fatal("release: ", err)
	}
}

func (r *release) build(packages []string) (err error) {
	chosen, err := r.choose(packages)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.out, 0o777); err != nil {
		return err
	}
	if r.work, err = os.MkdirTemp("", "release"); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(r.work)) }()
	for _, k := range chosen {
		if err := k.build(r); err != nil {
			return fmt.Errorf("%s: %w", k.name, err)
		}
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), r.sums, 0o666)
}

// choose returns the kinds that have some names. It finds any missing tool before the work begins.
func (r *release) choose(names []string) (chosen []kind, err error) {
	if _, err := os.Stat("cmd/quarry"); err != nil {
		return nil, errors.New("run it from the checkout's root")
	}
	for _, name := range names {
		i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no package %q; -help lists them", name)
		}
		tools, err := r.toolsFor(kinds[i])
		if err != nil {
			return nil, err
		}
		for _, tool := range tools {
			if _, err := exec.LookPath(tool); err != nil {
				return nil, fmt.Errorf("the package %s needs %s; install that, or give fewer -packages or -targets", name, tool)
			}
		}
		chosen = append(chosen, kinds[i])
	}
	return chosen, nil
}

func (r *release) toolsFor(k kind) (tools []string, err error) {
	if k.name == "csharp" {
		tools = append(tools, "dotnet")
	}
	if !k.hasLibrary {
		return tools, nil
	}
	for _, t := range r.targets {
		if _, known := platforms[t]; !known {
			return nil, fmt.Errorf("the library is not built for %s/%s; give other -packages or -targets", t.system, t.arch)
		}
		tools = append(tools, strings.Fields(t.compiler())[0])
	}
	return tools, nil
}

// number returns the version without its v.
func (r *release) number() string { return r.version[1:] }

// publish writes one of the release's files.
func (r *release) publish(name string, data []byte) error {
	path := filepath.Join(r.out, name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		return err
	}
	r.sums = fmt.Appendf(r.sums, "%x  %s\n", sha256.Sum256(data), name)
	fmt.Println(path)
	return nil
}

// publishBuilt publishes the one file that another tool has written in a folder.
func (r *release) publishBuilt(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) != 1 {
		return cmp.Or(err, fmt.Errorf("the build wrote %d files, not one", len(entries)))
	}
	data, err := os.ReadFile(filepath.Join(dir, entries[0].Name()))
	if err != nil {
		return err
	}
	return r.publish(entries[0].Name(), data)
}

// run returns what a program prints, with some more variables set.
func run(env []string, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, args[0], err, out)
	}
	return string(out), nil
}
