package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"spiderrace/game"
	"spiderrace/lobby"
)

// noNumber stands for a number that a message does not have.
const noNumber = math.MinInt

// Message is a frame from a client, as [ParseMessage] has read it.
type Message struct {
	Type string `json:"type"`
	N    int    `json:"n"`

	From     int             `json:"from"`
	To       int             `json:"to"`
	Count    int             `json:"count"`
	Ready    *bool           `json:"ready"`
	Text     string          `json:"text"`
	Player   string          `json:"player"`
	Pace     lobby.Pace      `json:"pace"`
	Settings json.RawMessage `json:"settings"`
}

func blankMessage() Message {
	return Message{N: noNumber, From: noNumber, To: noNumber, Count: noNumber}
}

// action returns the move, deal or undo that a message asks for.
func (m *Message) action() (_ game.Action, ok bool) {
	switch m.Type {
	case "move":
		return game.Move(m.From, m.To, m.Count), true
	case "deal":
		return game.Deal, true
	case "undo":
		return game.Undo, true
	}
	return game.Action{}, false
}

func unknownType(name string) error {
	return game.Refuse("bad_message", "%.20q is not a type of message.", name)
}

// ParseMessage reads a frame and checks that it has what its type needs. With
// the error, which is a refusal, comes as much as could be read.
func ParseMessage(frame []byte) (Message, error) {
	m, ok := readPlainAction(frame)
	if !ok {
		var err error
		if m, err = aside(readJSON, frame); err != nil {
			return m, err
		}
	}
	needs := ""
	switch m.Type {
	case "move":
		if slices.Contains([]int{m.N, m.From, m.To, m.Count}, noNumber) {
			needs = "n, from, to and count"
		}
	case "deal", "undo", "hint", "resign":
		if m.N == noNumber {
			needs = "n"
		}
	case "ready":
		if m.Ready == nil {
			needs = "ready"
		}
	case "settings":
		if m.Settings == nil {
			needs = "settings"
		}
	case "kick":
		if m.Player == "" {
			needs = "player"
		}
	case "chat", "leave", "ping", "start", "end", "add_bot":
	default:
		return m, unknownType(m.Type)
	}
	if needs != "" {
		return m, game.Refuse("bad_message", "A %s message needs %s.", m.Type, needs)
	}
	return m, nil
}

// aside reads on a goroutine of its own. Package json's deep calls would double the socket's stack for good.
func aside(read func([]byte) (Message, error), frame []byte) (m Message, err error) {
	var reading sync.WaitGroup
	reading.Go(func() { m, err = read(frame) })
	reading.Wait()
	return m, err
}

func readJSON(frame []byte) (Message, error) {
	m := blankMessage()
	if !utf8.Valid(frame) {
		return m, game.Refuse("bad_message", "A message must be UTF-8 text.")
	}
	if err := json.Unmarshal(frame, &m); err != nil {
		return m, explain(err)
	}
	return m, nil
}

// readPlainAction reads a move, deal or undo that has no spaces or escapes, as readJSON would.
func readPlainAction(frame []byte) (m Message, ok bool) {
	m = blankMessage()
	if len(frame) < 2 || frame[0] != '{' || frame[len(frame)-1] != '}' {
		return m, false
	}
	for field := range bytes.SplitSeq(frame[1:len(frame)-1], []byte(",")) {
		name, value, _ := bytes.Cut(field, []byte(":"))
		switch string(name) {
		case `"type"`:
			m.Type, ok = plainActions[string(value)]
		case `"n"`:
			m.N, ok = plainNumber(value)
		case `"from"`:
			m.From, ok = plainNumber(value)
		case `"to"`:
			m.To, ok = plainNumber(value)
		case `"count"`:
			m.Count, ok = plainNumber(value)
		default:
			ok = false
		}
		if !ok {
			break
		}
	}
	return m, ok
}

var plainActions = map[string]string{`"move"`: "move", `"deal"`: "deal", `"undo"`: "undo"}

func plainNumber(text []byte) (int, bool) {
	n, err := strconv.ParseUint(string(text), 10, 16)
	return int(n), err == nil && (text[0] != '0' || len(text) == 1)
}

// Decode reads one JSON object, and refuses a field that v does not have: a
// misspelt setting must not pass unnoticed. No text at all counts as {}.
func Decode(text []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil && !errors.Is(err, io.EOF) {
		return explain(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return game.Refuse("bad_message", "There is more text after the JSON object.")
	}
	return nil
}

// explain words a JSON error for whoever wrote the JSON.
func explain(err error) error {
	if name, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return game.Refuse("bad_message", "There is no field %.40s.", name)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return game.Refuse("bad_message", "That is not valid JSON: %v.", err)
	case wrong.Field == "":
		return game.Refuse("bad_message", "Send one JSON object.")
	case wrong.Type.Kind() == reflect.Bool:
		return game.Refuse("bad_message", "%s must be true or false.", wrong.Field)
	case wrong.Type.Kind() == reflect.String:
		return game.Refuse("bad_message", "%s must be text in quotes.", wrong.Field)
	}
	return game.Refuse("bad_message", "%s must be a whole number.", wrong.Field)
}
