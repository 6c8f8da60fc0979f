package sql

import (
	"encoding/binary"
	"errors"

	"spiderrace/game"
	"spiderrace/lobby"
)

// A finished game's actions are stored packed: after one byte of format, each is
// two bytes, then the milliseconds since the one before as a varint. A move is
// from<<8 | to<<4 | count, and the other actions take the numbers with no count.
const packFormat = 1

var (
	packedActions = []game.Action{game.Deal, game.Undo, game.Hint}
	errPacked     = errors.New("stored actions are damaged, or in a format that this version does not know")
)

func packAction(data []byte, action game.Action) []byte {
	from, to, count, _ := action.Move()
	for i, other := range packedActions {
		if action == other {
			to = i
		}
	}
	return append(data, byte(from), byte(to<<4|count))
}

func unpackAction(data []byte) (game.Action, []byte, error) {
	if len(data) < 2 {
		return game.Action{}, nil, errPacked
	}
	from, to, count := int(data[0]), int(data[1]>>4), int(data[1]&15)
	switch {
	case count > 0:
		return game.Move(from, to, count), data[2:], nil
	case to < len(packedActions):
		return packedActions[to], data[2:], nil
	}
	return game.Action{}, nil, errPacked
}

func packTimed(actions []lobby.TimedAction) []byte {
	data, last := []byte{packFormat}, int64(0)
	for _, timed := range actions {
		data = binary.AppendVarint(packAction(data, timed.Action), timed.Millis-last)
		last = timed.Millis
	}
	return data
}

func unpackTimed(data []byte) ([]lobby.TimedAction, error) {
	actions := []lobby.TimedAction{}
	var timed lobby.TimedAction
	data, err := afterFormat(data)
	for err == nil && len(data) > 0 {
		if timed.Action, data, err = unpackAction(data); err != nil {
			break
		}
		since, size := binary.Varint(data)
		if size <= 0 {
			return nil, errPacked
		}
		timed.Millis += since
		actions, data = append(actions, timed), data[size:]
	}
	return actions, err
}

// packLine is the same without the times.
func packLine(line game.Line) []byte {
	data := []byte{packFormat}
	for _, action := range line {
		data = packAction(data, action)
	}
	return data
}

func unpackLine(data []byte) (line game.Line, err error) {
	data, err = afterFormat(data)
	for err == nil && len(data) > 0 {
		var action game.Action
		action, data, err = unpackAction(data)
		line = append(line, action)
	}
	return line, err
}

func afterFormat(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] != packFormat {
		return nil, errPacked
	}
	return data[1:], nil
}
