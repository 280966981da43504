package batch

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // a folder has none
		found[entry.Name()] = string(data)
	}
	return found
}

func TestASetOfFilesIsReplacedWholeOrNotAtAll(t *testing.T) {
	diskFull := func(io.Writer) error { return syscall.ENOSPC }
	for _, tt := range []struct {
		name, last string
		write      func(io.Writer) error
		want       map[string]string
	}{
		{"all is well", "c", Bytes([]byte("new")), map[string]string{"a": "new", "b": "new", "c": "new", "folder": ""}},
		{"the disk fills", "c", diskFull, map[string]string{"a": "old", "folder": ""}},
		{"a name cannot be taken", "folder", Bytes(nil), map[string]string{"a": "old", "folder": ""}},
	} {
		dir := t.TempDir()
		if err := errors.Join(WriteFile(dir+"/a", []byte("old"), false), WriteFile(dir+"/folder/x", nil, false)); err != nil {
			t.Fatal(err)
		}
		files := Files{Replace: true}
		err := errors.Join(
			files.Add(dir+"/a", Bytes([]byte("new"))),
			files.Add(dir+"/b", Bytes([]byte("new"))),
			files.Add(dir+"/"+tt.last, tt.write),
		)
		if err == nil {
			err = files.Commit()
		}
		files.Discard()
		if got := contents(t, dir); !maps.Equal(got, tt.want) || (err == nil) != (got["a"] == "new") {
			t.Errorf("%s: the folder holds %v, and the error is %v", tt.name, got, err)
		}
	}
}

func TestOnlyTheDraftsOfEndedRunsAreSwept(t *testing.T) {
	dir := t.TempDir()
	live, err := newDraft(dir + "/map.txt")
	if err != nil {
		t.Fatal(err)
	}
	defer live.remove()
	hasLocks := runtime.GOOS == "linux" || runtime.GOOS == "darwin"
	files := []struct {
		name  string
		age   time.Duration
		stays bool
	}{
		{filepath.Base(draftName("")), 0, !hasLocks},
		{".quarry-ABCDEFGH2345.tmp", 0, !hasLocks}, // as the first release named them
		{".quarry-00000001-ABCDEFGH2345.tmp", 0, true},
		{".quarry-00000002-ABCDEFGH2345.tmp", 48 * time.Hour, false},
		{"notes.tmp", 48 * time.Hour, true},
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(-f.age))); err != nil {
			t.Fatal(err)
		}
	}
	sweep(dir)
	left := contents(t, dir)
	for _, f := range files {
		if _, stayed := left[f.name]; stayed != f.stays {
			t.Errorf("%s: stayed is %t", f.name, stayed)
		}
	}
	if _, stayed := left[filepath.Base(live.path)]; !stayed {
		t.Error("a draft that is being written was removed")
	}
}

func TestAReplacedFileKeepsItsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	link := filepath.Join(dir, "link")
	err := errors.Join(os.WriteFile(file, []byte("old"), 0o600), os.Symlink("file", link), WriteFile(link, []byte("new"), true))
	if err != nil {
		t.Fatal(err)
	}
	if got := contents(t, dir); !maps.Equal(got, map[string]string{"file": "new", "link": "new"}) {
		t.Errorf("the folder holds %v", got)
	}
	if info, _ := os.Stat(file); info.Mode().Perm() != 0o600 {
		t.Errorf("the file has the mode %v", info.Mode())
	}
}
