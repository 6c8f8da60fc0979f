package servertest

import (
	"context"
	"encoding/json"
	"time"

	"github.com/coder/websocket"

	"spiderrace/game"
)

// Frame is any message from the server.
type Frame struct {
	Raw []byte `json:"-"`

	Type, You, Sees, Code, Message, Text, Action string

	N         int
	Now       time.Time
	Player    any // an id on a board, and an object on a chat message
	Board     *Board
	Standings []Standing
	Hint      *struct {
		Action, Verdict string
		Undo            int
	}
	Lobby struct {
		Code, Phase, Host string
		Solving           bool
		Races             int
		Spectators        int `json:"spectator_count"`
		Settings          map[string]any
		Players           []struct {
			ID, Name, Bot    string
			Ready, Connected bool
			Wins             int
		}
	}
	Race *struct {
		ID, Commitment, Origin string
		Ranked                 bool
		Par                    int
		StartsAt               time.Time `json:"starts_at"`
		Standings              []Standing
	}
}

// Board is one player's cards.
type Board struct {
	N, Stock, Score, Moves, Undos, Hints, Steps int

	Status  string
	Runs    []string
	Columns []struct {
		Down int
		Up   []string
	}
}

// Standing is one player's place in a race.
type Standing struct {
	Player struct{ ID, Name string }
	Status string
	Millis int `json:"time_ms"`

	Place, Score, Moves, Runs int
}

// Socket is an open WebSocket. It is read only while a test waits on it.
type Socket struct {
	client *Client
	Conn   *websocket.Conn
	Seen   []Frame // every frame read so far
	State  Frame   // the latest state
	Board  *Board  // the player's own, from the latest state or ack
}

// Join opens a player's socket and waits for its first state.
func (c *Client) Join(code string) *Socket {
	c.T.Helper()
	return c.Dial("/lobbies/" + code + "/ws").first()
}

// Watch opens a spectator's socket and waits for its first state.
func (c *Client) Watch(watchID string) *Socket {
	c.T.Helper()
	return c.Dial("/watch/" + watchID + "/ws").first()
}

func (s *Socket) first() *Socket {
	s.client.T.Helper()
	if frame := s.Await(func(Frame) bool { return true }); frame.Type != "state" {
		s.client.T.Fatalf("the first frame is not a state: %s", frame.Raw)
	}
	return s
}

// Dial opens a socket under /api/v1. It is closed when the test ends.
func (c *Client) Dial(path string) *Socket {
	c.T.Helper()
	ctx, cancel := context.WithTimeout(c.T.Context(), patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, c.URL+"/api/v1"+path, &websocket.DialOptions{HTTPHeader: c.header()}) //nolint:bodyclose // the library closes it
	must(c.T, err)
	conn.SetReadLimit(1 << 20)
	c.T.Cleanup(func() { _ = conn.CloseNow() })
	return &Socket{client: c, Conn: conn}
}

// Send writes a message: a string as it is, and anything else as JSON.
func (s *Socket) Send(message any) {
	t := s.client.T
	t.Helper()
	must(t, s.Conn.Write(t.Context(), websocket.MessageText, encode(t, message)))
}

func (s *Socket) read(ctx context.Context) (Frame, error) {
	t := s.client.T
	t.Helper()
	_, data, err := s.Conn.Read(ctx)
	if err != nil {
		return Frame{}, err
	}
	frame := Frame{Raw: data}
	must(t, json.Unmarshal(data, &frame))
	s.client.contract().checkFrame(t, frame)
	s.Seen = append(s.Seen, frame)
	switch frame.Type {
	case "state":
		s.State, s.Board = frame, frame.Board
	case "ack":
		s.Board = frame.Board
	}
	return frame, nil
}

// Await reads until a frame matches, and returns it.
func (s *Socket) Await(match func(Frame) bool) Frame {
	t := s.client.T
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for {
		frame, err := s.read(ctx)
		if err != nil {
			t.Fatalf("waiting for a frame: %v\nthe last state was %s", err, s.State.Raw)
		}
		if match(frame) {
			return frame
		}
	}
}

// Next reads until a frame of that type comes.
func (s *Socket) Next(frameType string) Frame {
	s.client.T.Helper()
	return s.Await(func(f Frame) bool { return f.Type == frameType })
}

// Until returns the latest state once it matches, which it may do already.
func (s *Socket) Until(match func(state Frame) bool) Frame {
	s.client.T.Helper()
	for !match(s.State) {
		s.Next("state")
	}
	return s.State
}

// Phase waits until the lobby is in that phase.
func (s *Socket) Phase(phase string) Frame {
	s.client.T.Helper()
	return s.Until(func(state Frame) bool { return state.Lobby.Phase == phase })
}

// Closed reads to the socket's end, and returns its close code, or -1 if it had none.
func (s *Socket) Closed() int {
	s.client.T.Helper()
	ctx, cancel := context.WithTimeout(s.client.T.Context(), patience)
	defer cancel()
	for {
		if _, err := s.read(ctx); err != nil {
			must(s.client.T, ctx.Err())
			return int(websocket.CloseStatus(err))
		}
	}
}

// Message returns the message for action n, given in text notation or as "resign".
func Message(n int, action string) map[string]any {
	parsed, err := game.ParseAction(action)
	if from, to, count, isMove := parsed.Move(); isMove && err == nil {
		return map[string]any{"type": "move", "n": n, "from": from, "to": to, "count": count}
	}
	return map[string]any{"type": action, "n": n}
}

// Try makes the board's next action, and returns its ack or its reject.
func (s *Socket) Try(action string) Frame {
	s.client.T.Helper()
	s.Send(Message(s.Board.N+1, action))
	return s.Await(func(f Frame) bool { return f.Type == "ack" || f.Type == "reject" })
}

// Play sends a line without waiting, and then expects an ack for each action.
func (s *Socket) Play(line game.Line) {
	s.client.T.Helper()
	last := s.Board.N + len(line)
	for i, action := range line {
		s.Send(Message(s.Board.N+1+i, action.String()))
	}
	for s.Board.N < last {
		if f := s.Await(func(f Frame) bool { return f.Type == "ack" || f.Type == "reject" }); f.Type == "reject" {
			s.client.T.Fatalf("an action was refused: %s", f.Raw)
		}
	}
}
