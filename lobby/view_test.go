package lobby_test

import (
	"encoding/json"
	"testing"
	"time"

	"spiderrace/lobby"
)

func TestAppendStandingsWritesWhatPackageJSONWould(t *testing.T) {
	l := seat(t, `{}`, "ann", `<b>"B\o" & b</b>`, "Zoë \u2028🕷")
	must(t, l.AddBot("ann", lobby.Pace("fast")))
	must(t, l.Start("ann", "race-1", l.deal(), 0))
	for i, action := range l.deal().Line {
		l.wait(time.Second)
		must(t, l.Play("ann", i+1, action))
		want, err := json.Marshal(l.Standings())
		must(t, err)
		if got := l.AppendStandings(nil); string(got) != string(want) {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	}
}
