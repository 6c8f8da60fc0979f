package live

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"spiderrace/game"
	"spiderrace/game/solver"
	"spiderrace/lobby"
)

// ErrUnavailable is what a player is told of any fault that is not theirs.
var ErrUnavailable = game.Refuse("unavailable", "The server cannot do that right now. Try again in a moment.")

// RefusalFor returns what a player is told of an error.
func RefusalFor(err error) *game.Refusal {
	refusal, _ := errors.AsType[*game.Refusal](errors.Join(err, ErrUnavailable))
	return refusal
}

var pausedFrame = []byte(`{"type":"paused"}`)

// boardSize fits nearly every board without growing.
const boardSize = 704

var spareSheets = sync.Pool{New: func() any { return new([]byte) }}

// sheet holds one round's acks and standings, which would otherwise be most of a
// node's garbage. Its memory is borrowed, so that a waiting room has none.
type sheet struct{ text *[]byte }

// write returns a frame that is valid until wipe.
func (s *sheet) write(appendFrame func([]byte) []byte) []byte {
	if s.text == nil {
		s.text = spareSheets.Get().(*[]byte)
	}
	start := len(*s.text)
	*s.text = appendFrame(*s.text)
	return slices.Clip((*s.text)[start:])
}

func (s *sheet) wipe() {
	if s.text != nil {
		*s.text = (*s.text)[:0]
		spareSheets.Put(s.text)
		s.text = nil
	}
}

func encode(v any) []byte {
	frame, err := json.Marshal(v)
	if err != nil {
		panic(err) // frames hold only plain data
	}
	return frame
}

func pongFrame(now time.Time) []byte {
	return encode(struct {
		Type string    `json:"type"`
		Now  time.Time `json:"now"`
	}{"pong", now.UTC()})
}

func rejectFrame(n int, err error) (frame []byte, code string) {
	refusal := RefusalFor(err)
	frame = []byte(`{"type":"reject"`)
	if n != noNumber {
		frame = appendField(frame, "n", n)
	}
	return append(appendField(appendField(frame, "code", refusal.Code), "message", refusal.Message), '}'), refusal.Code
}

func chatFrame(from lobby.Player, text string) []byte {
	return encode(struct {
		Type   string       `json:"type"`
		Player lobby.Player `json:"player"`
		Text   string       `json:"text"`
	}{"chat", from, text})
}

func appendProgress(frame []byte, l *lobby.Lobby) []byte {
	return append(l.AppendStandings(append(frame, `{"type":"progress","standings":`...)), '}')
}

func appendAck(frame []byte, l *lobby.Lobby, player string, n int, advice *solver.Advice) []byte {
	frame = strconv.AppendInt(append(frame, `{"type":"ack","n":`...), int64(n), 10)
	frame = l.AppendBoard(append(frame, `,"board":`...), player, game.Sight{})
	switch {
	case advice == nil:
	case advice.Verdict == solver.Winnable:
		frame = appendField(frame, "hint", map[string]any{"action": advice.Action})
	default:
		frame = appendField(frame, "hint", map[string]any{"verdict": advice.Verdict, "undo": advice.Undo})
	}
	return append(frame, '}')
}

func boardFrame(l *lobby.Lobby, player string, sight game.Sight) []byte {
	frame := appendField(append(make([]byte, 0, boardSize), `{"type":"board"`...), "player", player)
	frame = l.AppendBoard(append(frame, `,"board":`...), player, sight)
	if action, ok := l.LastAction(player); ok {
		frame = appendField(frame, "action", action)
	}
	return append(frame, '}')
}

// stateStart is the part of a state frame that a whole audience shares.
type stateStart []byte

func newStateStart(view lobby.View, race *lobby.RaceView) stateStart {
	start := appendField([]byte(`{"type":"state"`), "lobby", view)
	if race != nil {
		start = appendField(start, "race", race)
	}
	return start
}

// frame finishes a state. A spectator's has no seat, and so no board.
func (s stateStart) frame(l *lobby.Lobby, sees lobby.Sees, seat string) []byte {
	frame := appendField(append(make([]byte, 0, len(s)+boardSize), s...), "now", time.Now().UTC())
	frame = appendField(frame, "sees", sees)
	if seat != "" {
		frame = appendField(frame, "you", seat)
		if board := l.AppendBoard(nil, seat, game.Sight{}); board != nil {
			frame = append(append(frame, `,"board":`...), board...)
		}
	}
	return append(frame, '}')
}

func appendField(object []byte, name string, value any) []byte {
	return append(append(append(append(object, `,"`...), name...), `":`...), encode(value)...)
}
