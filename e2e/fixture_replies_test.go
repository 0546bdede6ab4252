package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

const repliesFile = "replies.jsonl"

// savedRead is a GET, and a line of a fixture's repliesFile.
type savedRead struct {
	Path, Token string
	Reply       json.RawMessage
}

func saveReplies(t *testing.T, r *rig.Rig, reads []savedRead) []byte {
	t.Helper()
	var lines bytes.Buffer
	for _, read := range reads {
		read.Reply = json.RawMessage(clientWith(r, read.Token).Get(read.Path).Raw)
		rig.Must(t, json.NewEncoder(&lines).Encode(read))
	}
	return lines.Bytes()
}

// wantSavedReplies checks that the API still says all that the fixture's own release said.
func wantSavedReplies(t *testing.T, r *rig.Rig, dir string) {
	t.Helper()
	lines, err := os.ReadFile(filepath.Join(dir, repliesFile))
	rig.Must(t, err)
	for line := range bytes.Lines(lines) {
		var read savedRead
		rig.Must(t, json.Unmarshal(line, &read))
		if reply := clientWith(r, read.Token).Get(read.Path); !includes(reply, gjson.ParseBytes(read.Reply)) {
			t.Errorf("GET %s gives\n%s\nand before the upgrade gave\n%s", read.Path, reply.Raw, read.Reply)
		}
	}
}

// includes allows a reply to have gained fields, and its lists to have gained items.
func includes(now, before gjson.Result) bool {
	switch {
	case now.IsObject() && before.IsObject():
		fields := now.Map()
		for name, value := range before.Map() {
			if !includes(fields[name], value) {
				return false
			}
		}
		return true
	case now.IsArray() && before.IsArray():
		rest := now.Array()
		for _, item := range before.Array() {
			i := slices.IndexFunc(rest, func(candidate gjson.Result) bool { return includes(candidate, item) })
			if i < 0 {
				return false
			}
			rest = rest[i+1:]
		}
		return true
	}
	return now.Exists() && now.Type == before.Type && now.String() == before.String()
}
