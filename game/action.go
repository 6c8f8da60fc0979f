package game

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Action is something a player does: a [Move], [Deal], [Undo] or [Hint].
type Action struct {
	kind            kind
	from, to, count uint8
}

type kind uint8

const (
	kindMove kind = iota
	kindDeal
	kindUndo
	kindHint
)

// The actions that name no cards.
var (
	Deal = Action{kind: kindDeal}
	Undo = Action{kind: kindUndo}
	Hint = Action{kind: kindHint}
)

// Move takes the last count cards of one column to another. Any numbers will
// do: the table refuses those that make no sense.
func Move(from, to, count int) Action {
	narrow := func(n int) uint8 { return uint8(min(uint(n), math.MaxUint8)) }
	return Action{kindMove, narrow(from), narrow(to), narrow(count)}
}

// Move returns the columns and the count of a move; ok is false for any other action.
func (a Action) Move() (from, to, count int, ok bool) {
	return int(a.from), int(a.to), int(a.count), a.kind == kindMove
}

// String returns the action in text notation: "3>7", "3>7x4", "deal", "undo" or "hint".
func (a Action) String() string {
	text, _ := a.AppendText(make([]byte, 0, 16))
	return string(text)
}

// AppendText appends the text notation. It never fails.
func (a Action) AppendText(b []byte) ([]byte, error) {
	switch a {
	case Deal:
		return append(b, "deal"...), nil
	case Undo:
		return append(b, "undo"...), nil
	case Hint:
		return append(b, "hint"...), nil
	}
	b = strconv.AppendUint(b, uint64(a.from), 10)
	b = strconv.AppendUint(append(b, '>'), uint64(a.to), 10)
	if a.count != 1 {
		b = strconv.AppendUint(append(b, 'x'), uint64(a.count), 10)
	}
	return b, nil
}

var moveNotation = regexp.MustCompile(`^(\d)>(\d)(?:x(\d{1,2}))?$`)

// ParseAction reads one action in text notation, in either case.
func ParseAction(word string) (Action, error) {
	plain := strings.ToLower(strings.TrimSpace(word))
	for _, action := range []Action{Deal, Undo, Hint} {
		if plain == action.String() {
			return action, nil
		}
	}
	parts := moveNotation.FindStringSubmatch(plain)
	if parts == nil {
		return Action{}, fmt.Errorf("%.20q is not an action: write 3>7, 3>7x4, deal, undo or hint", word)
	}
	count := 1
	if parts[3] != "" {
		count, _ = strconv.Atoi(parts[3]) // the pattern lets only digits through
	}
	return Move(int(plain[0]-'0'), int(plain[2]-'0'), count), nil
}

// MarshalText writes the text notation.
func (a Action) MarshalText() ([]byte, error) { return a.AppendText(nil) }

// UnmarshalText reads the text notation.
func (a *Action) UnmarshalText(text []byte) (err error) {
	*a, err = ParseAction(string(text))
	return err
}

// Line is a series of actions.
type Line []Action

// String returns the actions separated by spaces.
func (l Line) String() string { return join(l) }

// ParseLine reads actions separated by spaces or commas.
func ParseLine(text string) (Line, error) {
	var line Line
	for i, word := range words(text) {
		action, err := ParseAction(word)
		if err != nil {
			return nil, fmt.Errorf("action %d: %w", i+1, err)
		}
		line = append(line, action)
	}
	return line, nil
}

// MarshalText writes the text notation.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads the text notation.
func (l *Line) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLine(string(text))
	return err
}
