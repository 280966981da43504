package protocol_test

import (
	"os"
	"testing"
	"testing/fstest"
)

// Each map has a tile of its own, so the model's tiles tell which were learned.
func TestLearningAFolderSkipsOutputAndStaleCopies(t *testing.T) {
	t.Chdir(t.TempDir())
	files := fstest.MapFS{
		"maps/a.txt":        {Data: []byte("##\naa\n")},
		"maps/b.txt":        {Data: []byte("##\nbb\n")},
		"maps/map-0001.txt": {Data: []byte("##\nmm\n")},
	}
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	converse(t, [][2]string{
		{`{"call": "learn", "examples": [{"name": "maps"}]}`, `"tiles":["#","a","b"],"format":"txt","notes":["skipped what looks like`},
		{`{"call": "learn", "examples": [{"name": "maps"}, {"name": "maps/map-0001.txt"}]}`, `"tiles":["#","a","b","m"]`},
		{`{"call": "learn", "examples": [{"name": "./maps/a.txt", "text": "##\ncc\n"}, {"name": "maps"}]}`, `"tiles":["#","b","c"]`},
		{`{"call": "learn", "examples": [null, {"name": "maps"}]}`, `has no map`},
	})
}
