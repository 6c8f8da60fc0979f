package lobby_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
)

func finishedRace(t testing.TB) []byte {
	l := race(t, `{}`, "ann", "bob")
	l.wait(time.Second)
	l.play("bob", game.Deal, game.Undo)
	l.wait(time.Second)
	l.win("ann")
	l.resign("bob")
	data, err := json.Marshal(l.record())
	must(t, err)
	return data
}

func TestVerifyNamesTheFirstFault(t *testing.T) {
	for want, doctor := range map[string]func(r *lobby.Record, ann, bob *lobby.Result){
		"the commitment":                 func(r *lobby.Record, _, _ *lobby.Result) { r.Seed = "other" },
		"card 1 is AS":                   func(r *lobby.Record, _, _ *lobby.Result) { r.Deck = "AS TS" + r.Deck[5:] },
		"the winning line: every action": func(r *lobby.Record, _, _ *lobby.Result) { r.WinningLine = nil },
		"ranked is true":                 func(r *lobby.Record, _, _ *lobby.Result) { r.Origin = lobby.Chosen },
		"settings: suits":                func(r *lobby.Record, _, _ *lobby.Result) { r.Settings.Suits = 0 },
		"Undo is off":                    func(r *lobby.Record, _, _ *lobby.Result) { r.Settings.Undo = false },
		"past the limit":                 func(r *lobby.Record, _, _ *lobby.Result) { r.Settings.TimeLimit = 1 },
		"has format 2":                   func(r *lobby.Record, _, _ *lobby.Result) { r.Format = 2 },
		`"ann", action 3 (0>0)`:          func(_ *lobby.Record, ann, _ *lobby.Result) { ann.Actions[2].Action = game.Move(0, 0, 1) },
		"comes before 2000 ms":           func(_ *lobby.Record, ann, _ *lobby.Result) { ann.Actions[5].Millis = 1 },
		`"ann": score is 1300`:           func(_ *lobby.Record, ann, _ *lobby.Result) { ann.Score = 1300 },
		`"ann": time_ms is 5`:            func(_ *lobby.Record, ann, _ *lobby.Result) { ann.Millis = 5 },
		`"bob": status is won`:           func(_ *lobby.Record, _, bob *lobby.Result) { bob.Status = lobby.Won },
		`"bob": place is 1`:              func(_ *lobby.Record, _, bob *lobby.Result) { bob.Place = 1 },
		`"ann" has two results`:          func(_ *lobby.Record, ann, bob *lobby.Result) { *bob = *ann },
	} {
		var record lobby.Record
		must(t, json.Unmarshal(finishedRace(t), &record))
		must(t, record.Verify())
		doctor(&record, &record.Results[0], &record.Results[1])
		if err := record.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestADamagedLogIsAnErrorNotAPanic(t *testing.T) {
	l := race(t, `{}`, "ann")
	l.commit()
	for _, event := range []string{
		`{"v":1,"kind":"acted","player":"nobody","action":"deal"}`, `{"v":1,"kind":"acted","player":"ann","action":"undo"}`,
		`{"v":1,"kind":"started"}`, `{"v":1,"kind":"new"}`, `{"v":2,"kind":"began"}`, `{"v":1`,
	} {
		if _, err := lobby.Load(epoch, append(slices.Clip(l.log), []byte(event)), nil); err == nil {
			t.Errorf("%s loaded", event)
		}
	}
}
