// Examplebot plays one game of Spider Race through the public interface alone.
// It follows hints where a lobby allows them, and otherwise plays greedily.
//
//	go run ./cmd/examplebot                 # a game of its own
//	go run ./cmd/examplebot -code 7GK2QM    # joins your lobby
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

type board struct {
	N, Stock, Score int
	Status          string
	Columns         []struct{ Up []string }
}

type frame struct {
	Type, Message string
	Board         *board
	Hint          *struct{ Action string }
	Race          struct{ Settings struct{ Hints bool } }
}

func main() {
	server := flag.String("server", "http://localhost:8080", "the server's address")
	code := flag.String("code", "", "a lobby to join")
	pause := flag.Duration("pause", 200*time.Millisecond, "between actions")
	flag.Parse()
	last, err := play(context.Background(), *server+"/api/v1", *code, *pause)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(last.Status, "with", last.Score, "points")
}

func play(ctx context.Context, api, code string, pause time.Duration) (*board, error) {
	var me struct{ Token string }
	if err := post(ctx, api+"/players", nil, `{"name": "Example bot"}`, &me); err != nil {
		return nil, err
	}
	header := http.Header{"Authorization": {"Bearer " + me.Token}}
	lobby, first := struct{ Code string }{code}, object{"type": "ready", "ready": true}
	if code == "" {
		if err := post(ctx, api+"/lobbies", header, `{"max_players": 1, "hints": true}`, &lobby); err != nil {
			return nil, err
		}
		first = object{"type": "start"}
	}
	conn, _, err := websocket.Dial(ctx, api+"/lobbies/"+lobby.Code+"/ws", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, err
	}
	defer conn.CloseNow()
	conn.SetReadLimit(1 << 20) // a big lobby's state is over the default

	hints, sent := false, 0
	for err = wsjson.Write(ctx, conn, first); err == nil; {
		var f frame
		if err = wsjson.Read(ctx, conn, &f); err != nil {
			break
		}
		hints = hints || f.Race.Settings.Hints
		switch {
		case f.Type == "reject":
			return nil, fmt.Errorf("refused: %s", f.Message)
		case f.Type != "state" && f.Type != "ack", f.Board == nil, f.Board.N < sent && f.Board.Status == "racing":
			// Not about our board, or from before our last action.
		case f.Board.Status != "racing":
			return f.Board, wsjson.Write(ctx, conn, object{"type": "leave"})
		default:
			time.Sleep(pause)
			action := choose(f, hints)
			sent = f.Board.N + 1
			action["n"] = sent
			err = wsjson.Write(ctx, conn, action)
		}
	}
	return nil, err
}

func choose(f frame, hints bool) object {
	switch {
	case f.Hint != nil && f.Hint.Action == "deal":
		return object{"type": "deal"}
	case f.Hint != nil && f.Hint.Action != "":
		from, to, count := 0, 0, 1
		_, _ = fmt.Sscanf(f.Hint.Action, "%d>%dx%d", &from, &to, &count) // one card has no "x"
		return move(from, to, count)
	case hints && f.Hint == nil:
		return object{"type": "hint"}
	}
	return greedy(f.Board)
}

// greedy moves a run that is not yet on a card one higher, or else deals, or else resigns.
func greedy(b *board) object {
	rank := func(card string) int { return strings.IndexByte("A23456789TJQK", card[0]) }
	canDeal := b.Stock > 0
	for from, source := range b.Columns {
		up := source.Up
		if len(up) == 0 {
			canDeal = false
			continue
		}
		head := len(up) - 1
		for head > 0 && rank(up[head-1]) == rank(up[head])+1 && up[head-1][1] == up[head][1] {
			head--
		}
		if head > 0 && rank(up[head-1]) == rank(up[head])+1 {
			continue
		}
		for to, target := range b.Columns {
			if last := len(target.Up) - 1; last < 0 && head > 0 || last >= 0 && to != from && rank(target.Up[last]) == rank(up[head])+1 {
				return move(from, to, len(up)-head)
			}
		}
	}
	if canDeal {
		return object{"type": "deal"}
	}
	return object{"type": "resign"}
}

func move(from, to, count int) object {
	return object{"type": "move", "from": from, "to": to, "count": count}
}

func post(ctx context.Context, url string, header http.Header, body string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	if header != nil {
		request.Header = header
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusCreated {
		problem, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s: %s", url, problem)
	}
	return json.NewDecoder(response.Body).Decode(into)
}
