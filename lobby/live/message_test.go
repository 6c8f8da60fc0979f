package live

import (
	"encoding/json"
	"testing"

	"spiderrace/lobby"
)

func FuzzParseMessage(f *testing.F) {
	for _, frame := range []string{
		`{"type":"move","n":1,"from":0,"to":1,"count":1}`, `{"type":"move","n":"1"}`, `{"type":"deal","n":null}`, `[]`, "\xff",
		`{"type":"settings","settings":{"suits":4,"seed":"A b"}}`, `{"type":"ready"}`,
	} {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		m, err := ParseMessage(frame)
		if err == nil && m.Type == "settings" {
			var change lobby.SettingsChange
			if err = Decode(m.Settings, &change); err == nil {
				_, err = lobby.Plan{Settings: lobby.DefaultSettings()}.With(change)
			}
		}
		if err != nil {
			if reject, code := rejectFrame(m.N, err); code != "bad_message" || !json.Valid(reject) {
				t.Fatalf("%q was refused with %s", frame, reject)
			}
		} else if m.Type == "move" && (m.N == nil || m.From == nil || m.To == nil || m.Count == nil) {
			t.Fatalf("%q passed without its numbers", frame)
		}
	})
}
