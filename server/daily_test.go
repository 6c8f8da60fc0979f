package server_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"spiderrace/game"
	"spiderrace/sql"
)

func TestTheDailyDealRanksOnceAndStaysSecret(t *testing.T) {
	s := newSite(t)
	ann, bob, stranger := s.player("Ann"), s.player("Bob"), s.stranger()
	play := func(c *client, day string) *socket {
		return c.Join(c.Open("/daily/"+day+"/games", object{"suits": 1}).Code)
	}
	first, slow := play(ann, "today"), play(bob, "today")
	id := first.State.Race.ID
	deal := s.deal(id)
	equal(t, "Bob's deal", slow.State.Race.Commitment, first.State.Race.Commitment)
	equal(t, "the answer to a hint", first.Try("hint").Code, "not_allowed")
	first.Play(game.Line{game.Deal, game.Undo})
	first = play(ann, "today")
	equal(t, "the attempt that is continued", first.State.Race.ID, id)
	first.Play(deal.Line)

	second := play(ann, "today")
	equal(t, "a second attempt", second.State.Race.Origin, "practice")
	second.Play(deal.Line)
	daily := board(ann, "daily")
	if len(daily.Entries) != 1 || daily.Me.Value != int64(1298-len(deal.Line)) {
		t.Fatalf("only the first attempt should rank: %+v", daily)
	}

	equal(t, "entries on the other boards", len(board(ann, "time").Entries), 0)

	sealed := func(day string) {
		t.Helper()
		for _, c := range []*client{ann, bob, stranger} {
			var texts [][]byte
			for _, path := range []string{"/daily", "/daily/" + day, "/races/" + id, "/races/" + second.State.Race.ID, "/me/export"} {
				texts = append(texts, c.Do("GET", path, nil).Body)
			}
			mustNotContain(t, "someone", texts, string(deal.Seed), `"winning_line"`, `"deck"`)
			if c != ann {
				mustNotContain(t, "someone who has not finished", texts, `"actions"`, `"known_deck"`)
			}
		}
		for _, route := range []string{"practice", "challenges"} {
			wantProblem(t, bob.Do("POST", "/races/"+id+"/"+route, object{"player": ann.ID}), http.StatusForbidden, "not_allowed", "your own attempt")
		}
		wantProblem(t, ann.Do("POST", "/races/"+id+"/postmortems/"+ann.ID, nil), http.StatusForbidden, "not_allowed", "day is over")
	}
	sealed("today")
	equal(t, "Ann's own replay", len(record(ann, id).Results[0].Actions), len(deal.Line)+2)

	past := sql.Today().AddDate(0, 0, -2).Format(time.DateOnly)
	s.query(strings.ReplaceAll(`INSERT INTO dailies SELECT 'past', suits, seed, line FROM dailies WHERE suits = 1;
		UPDATE attempts SET day = 'past'; UPDATE races SET day = 'past'; DELETE FROM dailies WHERE day > 'past'`, "past", past), nil)
	sealed(past) // Bob is still at it
	equal(t, "the answer to a hint in the archive", play(s.player("Cy"), past).Try("hint").Code, "not_allowed")

	slow.Try("resign")
	s.query("UPDATE races SET day = $1", []any{past})
	opened := record(stranger, id)
	must(t, opened.Verify())
	var archive sql.Archive
	ann.Do("GET", "/daily?limit=1", nil).Decode(&archive)
	ann.Do("GET", "/daily?limit=1&cursor="+*archive.Next, nil).Decode(&archive)
	equal(t, "the archived seed", archive.Days[0].Deals[0].Seed, deal.Seed)
	equal(t, "a streak that ended two days ago", archive.Streak, sql.Streak{Best: 1})
	equal(t, "a past day's game", play(s.player("Di"), past).State.Race.Ranked, false)
}
