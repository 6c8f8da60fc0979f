package server_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spiderrace/server"
	"spiderrace/server/servertest"
)

func TestTwoRaceAThirdWatchesAndTheResultOutlivesARestart(t *testing.T) {
	s := newSite(t)
	ann, bob, stranger := s.player("Ann"), s.player("Bob"), s.stranger()
	r := s.race(nil, ann, bob)
	if diff := cmp.Diff(r.sockets[0].Board, r.sockets[1].Board); diff != "" {
		t.Fatalf("the racers have different cards:\n%s", diff)
	}
	r.sockets[0].Play(r.line[:10])

	watcher := stranger.Watch(r.WatchID)
	watcher.Await(func(f frame) bool { return f.Player == ann.ID && f.Board.N == 10 })
	r.sockets[0].Play(r.line[10:])
	watcher.Await(func(f frame) bool { return f.Player == ann.ID && f.Board.Status == "won" })
	r.sockets[1].Await(func(f frame) bool { return f.Type == "progress" && f.Standings[0].Status == "won" })
	equal(t, "the phase while Bob plays on", r.sockets[1].State.Lobby.Phase, "racing")
	r.sockets[1].Play(r.line)
	standings := watcher.Phase("finished").Race.Standings
	equal(t, "the winner", standings[0].Player.ID, ann.ID)
	equal(t, "Bob's place", standings[1].Place, 2)

	s.restart(ann, bob)
	ended := record(bob, r.id)
	must(t, ended.Verify())
	equal(t, "the commitment", ended.Commitment, watcher.State.Race.Commitment)
	scores, times, wins := board(bob, "score"), board(bob, "time?period=day"), board(bob, "wins?period=week")
	equal(t, "the best score", scores.Entries[0].Value, int64(1300-len(r.line)))
	equal(t, "Bob's place on equal scores", scores.Me.Place, 1)
	equal(t, "Bob's place by time", times.Me.Place, 2)
	equal(t, "players with a win", len(wins.Entries), 1)
	equal(t, "the player with a win", wins.Entries[0].Player.ID, ann.ID)
	equal(t, "Ann's board after the restart", ann.Join(r.Code).Board.Status, "won")
}

func TestSeatBoardAndUndoHistoryComeBack(t *testing.T) {
	s := newSite(t)
	ann, bob := s.player("Ann"), s.player("Bob")
	r := s.race(nil, ann, bob)
	seat := r.sockets[0]
	seat.Play(r.line[:39])
	before := *seat.Board
	seat.Play(r.line[39:40])

	for name, interrupt := range map[string]func(){
		"a second tab":         func() {},
		"a dropped connection": func() { must(t, seat.Conn.CloseNow()) },
		"a restart": func() {
			s.restart(ann)
			equal(t, "the close code", seat.Closed(), 1012)
		},
	} {
		interrupt()
		again := ann.Join(r.Code)
		if diff := cmp.Diff(seat.Board, again.Board); diff != "" {
			t.Fatalf("after %s:\n%s", name, diff)
		}
		if name == "a second tab" {
			equal(t, "the first tab's close code", seat.Closed(), 4000)
		}
		seat = again
	}
	if diff := cmp.Diff(before.Columns, seat.Try("undo").Board.Columns); diff != "" {
		t.Fatalf("undo did not go back to move 39:\n%s", diff)
	}
}

func TestResendingIsHarmless(t *testing.T) {
	s := newSite(t)
	r := s.race(object{"max_players": 1}, s.player("Ann"))
	seat := r.sockets[0]
	seat.Play(r.line[:3])
	want := *seat.Board
	seat.Send(servertest.Message(2, "deal"))
	if ack := seat.Next("ack"); ack.N != 2 || !cmp.Equal(*ack.Board, want) {
		t.Fatalf("a resend was answered with %s", ack.Raw)
	}
	wantReject(t, seat, servertest.Message(5, "deal"), "out_of_order")

	seat.Play(r.line[3:])
	s.restart()
	again := &client{T: t, URL: s.url}
	equal(t, "finishes on the board", len(board(again, "score").Entries), 1)
}

func TestOnlyTheHostStartsAndNoCardShowsBeforeTheCountdownEnds(t *testing.T) {
	s := newSite(t, func(c *server.Config) { c.Countdown = 300 * time.Millisecond })
	ann, bob := s.player("Ann"), s.player("Bob")
	invite := ann.Open("/lobbies", nil)
	host, guest := ann.Join(invite.Code), bob.Join(invite.Code)
	guest.Send(object{"type": "ready", "ready": true})
	host.Until(func(f frame) bool { return len(f.Lobby.Players) == 2 && f.Lobby.Players[1].Ready })
	wantReject(t, guest, object{"type": "start"}, "not_allowed")
	wantReject(t, guest, servertest.Message(1, "deal"), "not_racing")

	host.Send(object{"type": "start"})
	if countdown := guest.Phase("countdown"); countdown.Board != nil || countdown.Race.Commitment == "" {
		t.Fatalf("the countdown must show the commitment and no card: %s", countdown.Raw)
	}
	if racing := guest.Phase("racing"); racing.Now.Before(racing.Race.StartsAt) {
		t.Fatalf("cards were shown early: %s", racing.Raw)
	}
}

func TestARematchKeepsTheLobbyAndScoresTheSeries(t *testing.T) {
	s := newSite(t)
	ann, bob, cy := s.player("Ann"), s.player("Bob"), s.player("Cy")
	first := s.race(nil, ann, bob, cy)
	first.finish()
	must(t, first.sockets[2].Conn.CloseNow())
	first.sockets[0].Until(func(f frame) bool { return !f.Lobby.Players[2].Connected })
	first.sockets = first.sockets[:2]

	second := s.next(first)
	if second.deal.Seed == first.deal.Seed {
		t.Fatal("a seed was used twice")
	}
	equal(t, "racers, with one away", len(second.sockets[0].State.Race.Standings), 2)
	equal(t, "the latecomer's board", cy.Join(second.Code).Board.Status, "racing")
	second.sockets[0].Play(second.line)
	second.sockets[0].Send(object{"type": "end"})
	state := second.sockets[1].Phase("finished")
	equal(t, "Ann's wins", state.Lobby.Players[0].Wins, 2)
	equal(t, "Bob's status", state.Board.Status, "stopped")

	var events int
	s.query("SELECT count(*) FROM events", nil, &events)
	equal(t, "events left after two races", events, 1)
}

func TestTheTimeLimitEndsARaceThatEveryoneHasLeft(t *testing.T) {
	s := newSite(t)
	ann, bob := s.player("Ann"), s.player("Bob")
	invite := ann.Open("/lobbies", object{"time_limit_s": 1})
	watcher := s.stranger().Watch(invite.WatchID)
	host, guest := ann.Join(invite.Code), bob.Join(invite.Code)
	host.Send(object{"type": "start"})
	guest.Phase("racing")
	must(t, host.Conn.CloseNow())
	must(t, guest.Conn.CloseNow())
	for _, standing := range watcher.Phase("finished").Race.Standings {
		if standing.Place != 1 || standing.Status != "stopped" || standing.Millis != 1000 {
			t.Fatalf("got %+v, want a tie for first, stopped at 1000 ms", standing)
		}
	}
}

func TestKickingAndLeaving(t *testing.T) {
	s := newSite(t)
	ann, bob, cy := s.player("Ann"), s.player("Bob"), s.player("Cy")
	invite := ann.Open("/lobbies", object{"max_players": 2})
	host, guest := ann.Join(invite.Code), bob.Join(invite.Code)
	turnedAway := func(c *client, code string, closeCode int) {
		t.Helper()
		socket := c.Dial("/lobbies/" + invite.Code + "/ws")
		equal(t, "the reject", socket.Next("reject").Code, code)
		equal(t, "the close code", socket.Closed(), closeCode)
	}
	turnedAway(cy, "lobby_full", 4003)

	host.Send(object{"type": "kick", "player": bob.ID})
	equal(t, "the kicked player's close code", guest.Closed(), 4001)
	turnedAway(bob, "kicked", 4001)

	heir, watcher := cy.Join(invite.Code), s.stranger().Watch(invite.WatchID)
	host.Send(object{"type": "leave"})
	equal(t, "the leaver's close code", host.Closed(), 1000)
	heir.Until(func(f frame) bool { return f.Lobby.Host == cy.ID })
	heir.Send(object{"type": "leave"})
	equal(t, "the spectator's close code", watcher.Closed(), 4002)
	wantProblem(t, cy.Do("GET", "/lobbies/"+invite.Code, nil), http.StatusNotFound, "not_found", "no such lobby")
}

func TestAChosenSeedIsVerifiedBeforeAStartSentBehindIt(t *testing.T) {
	s := newSite(t)
	ann := s.player("Ann")
	seat := ann.Join(ann.Open("/lobbies", nil).Code)
	seat.Send(object{"type": "settings", "settings": object{"seed": "  Bench 1 ", "suits": 2}})
	seat.Send(object{"type": "start"})
	state := seat.Phase("racing")
	equal(t, "the commitment", state.Race.Commitment, "1dada3e441ad96eeddd5817153cc4a66c372749992895166d3358b05f1e70680")
	equal(t, "a chosen seed after its race has begun", state.Lobby.Settings["chosen_seed"], nil)

	seat.Play(s.deal(state.Race.ID).Line)
	seat.Phase("finished")
	equal(t, "entries from a chosen seed", len(board(ann, "score?suits=2").Entries), 0)
}

func TestARandomDealIsUnverifiedAndUnranked(t *testing.T) {
	s := newSite(t)
	ann := s.player("Ann")
	r := s.race(object{"winnable": false, "suits": 4}, ann)
	r.sockets[0].Try("resign")
	ended := record(ann, r.id)
	must(t, ended.Verify())
	if ended.Ranked || ended.WinningLine != nil || ended.Origin != "random" {
		t.Fatalf("got %+v", ended)
	}
}

func TestAHundredRaceInOneLobby(t *testing.T) {
	s := newSite(t)
	players := make([]*client, 100)
	for i := range players {
		players[i] = s.player("Pupil")
	}
	invite := players[0].Open("/lobbies", object{"max_players": 100})
	host := players[0].Join(invite.Code)
	var last *socket
	for _, p := range players[1:] {
		last = p.Dial("/lobbies/" + invite.Code + "/ws")
	}
	host.Until(func(f frame) bool { return len(f.Lobby.Players) == 100 })
	host.Send(object{"type": "start"})
	equal(t, "racers", len(last.Phase("racing").Race.Standings), 100)
	equal(t, "the first deal", last.Try("deal").Type, "ack")
	if states := len(host.Seen); states > 50 {
		t.Fatalf("the host was sent %d frames while 99 players joined", states)
	}
}
