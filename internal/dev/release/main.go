// Release builds Quarry's archives, and their checksums. Run it from the checkout's root:
//
//	go run ./internal/dev/release -version v1.0.0
package main

import (
	"cmp"
	"crypto/sha256"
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

func main() {
	version := flag.String("version", "", "the release's version, such as v1.0.0")
	out := flag.String("out", "dist", "the folder to write in")
	targets := flag.String(
		"targets",
		"linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64",
		"the systems to build for",
	)
	flag.Parse()
	log.SetFlags(0)
	if !regexp.MustCompile(`^v\d+\.\d+\.\d+[\w.+-]*$`).MatchString(*version) {
		log.Fatal("release: give -version, such as v1.0.0")
	}
	if err := release(*version, *out, strings.Fields(*targets)); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, out string, targets []string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		name := fmt.Sprintf("quarry-%s-%s-%s", version, system, arch)
		pack := packTar
		extension := ".tar.gz"
		if system == "windows" {
			pack, extension = packZip, ".zip"
		}
		dir, err := os.MkdirTemp("", "release")
		if err != nil {
			return err
		}
		err = stage(filepath.Join(dir, name), version, system, arch)
		archive, failed := pack(os.DirFS(dir))
		err = cmp.Or(err, failed, os.RemoveAll(dir))
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name+extension), archive, 0o666)
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
		fmt.Println(filepath.Join(out, name+extension))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// stage fills a folder with what one archive holds.
func stage(dir, version, system, arch string) error {
	goTool := func(args ...string) (string, error) {
		cmd := exec.Command("go", args...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		return string(out), err
	}
	if err := cmp.Or(
		os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")),
		os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("examples")),
	); err != nil {
		return fmt.Errorf("%w; run it from the checkout's root", err)
	}
	const stamp = "-s -w -X github.com/quarry-maps/quarry/internal/cli.version="
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags", stamp+version, "-o", dir+"/", "./cmd/quarry"); err != nil {
		return err
	}
	modules, err := goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}={{.Dir}}{{end}}{{end}}", "./cmd/quarry")
	if err != nil {
		return err
	}
	notices, err := licences(slices.Compact(slices.Sorted(strings.Lines(modules))))
	return cmp.Or(
		err,
		os.WriteFile(filepath.Join(dir, "THIRD-PARTY.txt"), notices, 0o666),
		copyInto(dir, "README.md"),
		copyInto(dir, "LICENSE"),
	)
}

func copyInto(dir, name string) error {
	data, err := os.ReadFile(name)
	return cmp.Or(err, os.WriteFile(filepath.Join(dir, name), data, 0o666))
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
