package sql

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"spiderrace/game"
	"spiderrace/lobby"
	"spiderrace/sql/internal/db"
)

func won(player lobby.Player, score int, millis int64) lobby.Result {
	return lobby.Result{Standing: lobby.Standing{Player: player, Place: 1, Status: lobby.Won, Score: score, Millis: millis}}
}

// finish stores a ranked one-suit race.
func (s *Store) finish(t *testing.T, at time.Time, results ...lobby.Result) string {
	t.Helper()
	facts := lobby.RaceFacts{ID: lobby.NewID(), Settings: lobby.DefaultSettings(), Origin: lobby.Fresh, Ranked: true, StartsAt: at, EndedAt: at}
	record := lobby.NewRecord(facts, lobby.Deal{Seed: game.NewSeed()})
	record.Results = results
	must(t, s.rooms.transact(t.Context(), func(q *db.Queries) error { return saveRace(t.Context(), q, record) }))
	return record.ID
}

func (s *Store) summarise(t *testing.T, name, period string) (text string) {
	t.Helper()
	board, err := s.Leaderboard(t.Context(), Board{name, 1, period}, Page{Limit: 100}, "")
	must(t, err)
	for _, entry := range board.Entries {
		text += fmt.Sprintf("%d:%s:%d ", entry.Place, entry.Player.Name, entry.Value)
	}
	return text
}

func TestPagesAndOwnPlacesAgreeWithCountingEveryEntry(t *testing.T) {
	s, random := newStore(t), rand.New(rand.NewPCG(1, 2))
	// Lower is better in both.
	best := map[string]map[string]int64{scoreBoard: {}, timeBoard: {}}
	for i := range 40 {
		player := s.guest(t, fmt.Sprint(i))
		for range 1 + random.IntN(2) {
			result := won(player, 1100+random.IntN(6), 60_000+1500*random.Int64N(12))
			s.finish(t, time.Now(), result)
			for name, value := range map[string]int64{scoreBoard: -int64(result.Score), timeBoard: result.Millis} {
				if old, ok := best[name][player.ID]; !ok || value < old {
					best[name][player.ID] = value
				}
			}
		}
	}
	for name, values := range best {
		check := func(entry Entry) {
			t.Helper()
			place, own := 1, values[entry.Player.ID]
			for _, value := range values {
				if value < own {
					place++
				}
			}
			if entry.Place != place || entry.Value != max(own, -own) {
				t.Fatalf("%s: got %+v, want place %d with %d", name, entry, place, own)
			}
		}
		listed, viewer := map[string]bool{}, ""
		for page := (Page{Limit: 7}); ; {
			board, err := s.Leaderboard(t.Context(), Board{Name: name, Suits: 1}, page, viewer)
			must(t, err)
			if viewer != "" {
				check(*board.Me)
			}
			for _, entry := range board.Entries {
				check(entry)
				listed[entry.Player.ID], viewer = true, entry.Player.ID
			}
			if board.Next == nil {
				break
			}
			page.Cursor = *board.Next
		}
		if len(listed) != len(values) {
			t.Fatalf("%s: the pages list %d of %d players", name, len(listed), len(values))
		}
	}
}

func TestPeriodsAreUTCDaysAndWeeksFromMonday(t *testing.T) {
	sundayNight := time.Date(2027, 1, 4, 0, 30, 0, 0, time.FixedZone("east", 3600))
	for period, want := range map[string]string{thisDay: "day/2027-01-03", thisWeek: "week/2026-12-28"} {
		if key, over := periodKey(period, sundayNight); key != want || over.Format(time.DateOnly) != "2027-01-04" {
			t.Errorf("got %s until %s, want %s", key, over, want)
		}
	}
}

func TestAStruckResultAndABannedPlayerLeaveTheBoards(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	ann, bob := s.guest(t, "ann"), s.guest(t, "bob")
	second := won(bob, 1100, 90_000)
	second.Place = 2
	s.finish(t, time.Now().AddDate(0, 0, -8), won(ann, 1050, 80_000), second)
	boards := func() string {
		return s.summarise(t, scoreBoard, allTime) + "| " + s.summarise(t, winsBoard, allTime) + "| " + s.summarise(t, ratingBoard, allTime)
	}
	honest := boards()
	if want := "1:bob:1100 2:ann:1050 | 1:ann:1 | 1:ann:1605 2:bob:1395 "; honest != want || s.summarise(t, scoreBoard, thisWeek) != "" {
		t.Fatalf("got %s, want %s and an empty week", honest, want)
	}

	cheat := s.finish(t, time.Now(), won(ann, 1210, 1000), second)
	must(t, s.Strike(ctx, cheat, ann.ID))
	must(t, s.Strike(ctx, cheat, bob.ID))
	if got := boards(); got != honest || s.Strike(ctx, cheat, ann.ID) == nil {
		t.Fatalf("after striking, got %s, want %s", got, honest)
	}

	must(t, s.SetBanned(ctx, bob.ID, true))
	if got, want := boards(), "1:ann:1050 | 1:ann:1 | 1:ann:1605 "; got != want {
		t.Fatalf("after the ban, got %s, want %s", got, want)
	}
	must(t, s.SetBanned(ctx, bob.ID, false))
	if got := boards(); got != honest {
		t.Fatalf("after lifting the ban, got %s, want %s", got, honest)
	}
}

func TestLiftingABanRestoresWhatEveryRacePosted(t *testing.T) {
	s, ctx, random := newStore(t), t.Context(), rand.New(rand.NewPCG(3, 4))
	ann, bob := s.guest(t, "ann"), s.guest(t, "bob")
	for hoursAgo := 300; hoursAgo >= 0; hoursAgo -= 10 {
		results := []lobby.Result{won(ann, 1100+random.IntN(3), 60_000+1500*random.Int64N(6)), won(bob, 1100, 70_000)}
		results[random.IntN(2)].Place = 2
		s.finish(t, time.Now().Add(-time.Duration(hoursAgo)*time.Hour), results...)
	}
	stored := func() (rows string) {
		must(t, s.pages.QueryRow(ctx, `SELECT string_agg(entries::text, E'\n' ORDER BY board, player_id) FROM entries
			WHERE keep_until IS NULL OR keep_until > (now() AT TIME ZONE 'UTC')::date`).Scan(&rows))
		return rows
	}
	posted := stored()
	must(t, s.SetBanned(ctx, ann.ID, true))
	must(t, s.SetBanned(ctx, ann.ID, false))
	if rebuilt := stored(); rebuilt != posted {
		t.Fatalf("got\n%s\nwant\n%s", rebuilt, posted)
	}
}

func TestADamagedRaceStopsNeitherABanNorItsOwnStrike(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	ann := s.guest(t, "ann")
	s.finish(t, time.Now(), won(ann, 1050, 80_000))
	damaged := s.finish(t, time.Now(), won(ann, 1210, 1000))
	_, err := s.pages.Exec(ctx, `UPDATE results SET actions = '\xff' WHERE race_id = $1`, damaged)
	must(t, err)

	must(t, s.SetBanned(ctx, ann.ID, true))
	if s.SetBanned(ctx, ann.ID, false) == nil {
		t.Fatal("the ban was lifted without the damaged race")
	}
	must(t, s.Strike(ctx, damaged, ann.ID))
	must(t, s.SetBanned(ctx, ann.ID, false))
	if got, want := s.summarise(t, scoreBoard, allTime), "1:ann:1050 "; got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}
