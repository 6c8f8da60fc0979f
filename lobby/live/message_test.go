package live

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"spiderrace/game"
	"spiderrace/lobby"
)

func FuzzParseMessage(f *testing.F) {
	for _, frame := range []string{
		`{"type":"move","n":1,"from":0,"to":1,"count":1}`, `{"type":"move","n":"1"}`, `{"type":"deal","n":null}`, `[]`, "\xff",
		`{"type":"settings","settings":{"suits":4,"seed":"A b"}}`, `{"type":"ready"}`,
		`{"count":2,"to":9,"from":0,"type":"move","n":10}`, `{"type":"undo","n":01}`, `{"type":"undo","n":+1}`, `{"type":"undo","n":1,}`,
		`{"type":"deal","n":1,"n":2}`, `{"type":"deal","n":}`, `{"type":"deal","n":70000}`, `{"type":"deal","n":1}}`, `{}`, `{`,
	} {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		if plain, ok := readPlainAction(frame); ok {
			if want, err := readJSON(frame); err != nil || !reflect.DeepEqual(plain, want) {
				t.Fatalf("%q was read as %+v, but as JSON it is %+v, %v", frame, plain, want, err)
			}
		}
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
		} else if m.Type == "move" && slices.Contains([]int{m.N, m.From, m.To, m.Count}, noNumber) {
			t.Fatalf("%q passed without its numbers", frame)
		}
	})
}

func TestAMoveReachesItsRoomWithoutAllocating(t *testing.T) {
	v := &Viewer{room: newRoom(&Hub{}, 1)}
	frame := []byte(`{"type":"move","n":7,"from":3,"to":9,"count":2}`)
	var got job
	allocations := testing.AllocsPerRun(20, func() {
		m, _ := ParseMessage(frame)
		v.Receive(m)
		got = <-v.room.inbox
	})
	if p := got.play; allocations != 0 || p.from != v || p.n != 7 || p.action != game.Move(3, 9, 2) {
		t.Fatalf("got %+v with %v allocations", p, allocations)
	}
}
