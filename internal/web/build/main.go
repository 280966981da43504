// Build makes the workshop's embedded files. Run it by go generate in package web, after
// npm install in its folder page.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"log"
	"os"
	"os/exec"

	"github.com/quarry-maps/quarry/internal/web/source"
)

func main() {
	if err := build(); err != nil {
		log.Fatal(err)
	}
}

func run(cmd *exec.Cmd) error {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

func build() error {
	bundle := exec.Command("npm", "run", "--silent", "--prefix", "page", "build")
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-buildmode=c-shared",
		"-ldflags=-s -w -buildid=", "-o", "dist/body.wasm", "./body")
	compile.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if err := cmp.Or(run(bundle), run(compile)); err != nil {
		return err
	}
	module, err := os.ReadFile("dist/body.wasm")
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is one of its own
	_, err = packer.Write(module)
	if err := cmp.Or(err, packer.Close(), os.Remove("dist/body.wasm")); err != nil {
		return err
	}
	if err := os.WriteFile("dist/body.wasm.gz", packed.Bytes(), 0o666); err != nil {
		return err
	}
	stamp, err := source.Stamp(".")
	return cmp.Or(err, os.WriteFile("dist/stamp", []byte(stamp), 0o666))
}
