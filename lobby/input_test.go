package lobby_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"spiderrace/lobby"
)

func TestNames(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ann \t Lee\r\n": "Ann Lee", "\ufeffAnn\x00": "Ann", "Zoe\u0308": "Zoë", "\u202eevil": "evil",
		"مريم": "مريم", "李雷": "李雷", "👩‍👩‍👧‍👦": "👩‍👩‍👧‍👦", "<b>'; --": "<b>'; --",
		strings.Repeat("🇳🇿", 24): strings.Repeat("🇳🇿", 24),

		"": "", " \u00a0": "", "\u200b\u200d": "", "\u3164": "", "\u2800": "", "\u0301": "", "\xff": "",
		strings.Repeat("a", 25): "", "Z" + strings.Repeat("\u0336", 28): "",
	} {
		if got, err := lobby.CleanName(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestNamesakesAreNumbered(t *testing.T) {
	l := seat(t, `{}`, "Sam", "sam", "Ｓam")
	l.restart(0)
	must(t, l.Connect(person("sam")))
	players := l.View().Players
	equal(t, "the names", players[0].Name+", "+players[1].Name+", "+players[2].Name, "Sam, sam (2), Ｓam (3)")
}

func TestCodesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"7gk2qm": "7GK2QM", " 7GK-2QM\n": "7GK2QM", "7GK – 2QM": "7GK2QM", "oil0Il": "011011",
		"7GK2Q": "", "7GK2QMM": "", "7GU2QM": "", "7G\x002QM": "", "7Gé2Q": "",
	} {
		if got, err := lobby.ParseCode(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestDefaultsFollowOtherSettings(t *testing.T) {
	equal(t, "the four-suit time limit", plan(t, `{"suits":4}`).Settings.TimeLimit, 5400)
	equal(t, "a time limit that was set", plan(t, `{"suits":4,"time_limit_s":0}`).Settings.TimeLimit, 0)
	equal(t, "a public lobby's spectators", plan(t, `{"visibility":" Public"}`).Settings.Spectators, "fair")
	equal(t, "spectators that were set", plan(t, `{"visibility":"public","spectators":"open"}`).Settings.Spectators, "open")
}

func TestAChosenSeedIsVerifiedAgainForOtherSuits(t *testing.T) {
	p := plan(t, `{"seed":"bench-1"}`)
	p.Chosen = deals()[1]
	same, _ := p.With(lobby.SettingsChange{Hints: new(true)})
	other, _ := p.With(lobby.SettingsChange{Suits: new(2)})
	none, _ := p.With(lobby.SettingsChange{Seed: new("")})
	if same.Unverified() || !other.Unverified() || none.Settings.ChosenSeed {
		t.Fatalf("got %+v, %+v and %+v", same, other, none)
	}
}

func FuzzParseCode(f *testing.F) {
	f.Add("7gk-2qm")
	f.Fuzz(func(t *testing.T, typed string) {
		if code, err := lobby.ParseCode(typed); err == nil {
			if again, _ := lobby.ParseCode(code); again != code || utf8.RuneCountInString(code) != 6 {
				t.Fatalf("%q gave %q, and then %q", typed, code, again)
			}
		}
	})
}

func FuzzCleanName(f *testing.F) {
	f.Add(" Zoe\u0308\u202e ")
	f.Fuzz(func(t *testing.T, typed string) {
		if name, err := lobby.CleanName(typed); err == nil {
			if again, _ := lobby.CleanName(name); again != name || !utf8.ValidString(name) || strings.ContainsAny(name, "\x00\n") {
				t.Fatalf("%q gave %q, and then %q", typed, name, again)
			}
		}
	})
}

func FuzzVerify(f *testing.F) {
	f.Add(finishedRace(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		var record lobby.Record
		if json.Unmarshal(data, &record) == nil && record.Verify() == nil {
			equal(t, "a verified commitment", record.Commitment, record.Seed.Commitment(record.Settings.Suits))
		}
	})
}
