package lobby

import (
	"fmt"

	"spiderrace/game"
)

// Refusals that callers tell apart.
var (
	ErrKicked     = refuse("kicked", "The host removed you from this lobby.")
	ErrNoLobby    = refuse("not_found", "There is no such lobby. Check the link or code; a lobby closes when everyone has left.")
	ErrOutOfOrder = refuse("out_of_order", "The board has changed since that was sent.")
)

var (
	errBadCode      = refuse("not_found", "A lobby code is six letters and digits, such as 7GK2QM.")
	errFull         = refuse("lobby_full", "This lobby is full.")
	errNotHost      = refuse("not_allowed", "Only the host can do that.")
	errNoSeat       = refuse("not_allowed", "That player has no seat here.")
	errKickSelf     = refuse("not_allowed", "You cannot remove yourself. Leave the lobby instead.")
	errKickLeader   = refuse("not_allowed", "You cannot remove a player who is ahead of you in a ranked race. Wait until it is over.")
	errRaceRunning  = refuse("not_allowed", "Wait until this race is over.")
	errTooEarly     = refuse("not_allowed", "A race can be ended once someone has won, or everyone still racing is disconnected.")
	errBotsNeedLine = refuse("not_allowed", "Bots need a verified deal. Turn on winnable deals, or remove the bots.")
	errNoSpectators = refuse("not_allowed", "This lobby does not allow spectators.")
	errNoHints      = refuse("not_allowed", "Hints are off in this race.")
	errNoUndo       = refuse("not_allowed", "Undo is off in this race.")
	errTooLong      = refuse("not_allowed", "A game holds at most %d actions. Resign to end this one.", maxActions)
	errDailyFirst   = refuse("not_allowed", "This is a daily deal. Finish your own attempt first, or wait until its day is over.")
	errSealed       = refuse("not_allowed", "A daily deal can be examined once its day is over.")
	errWasWon       = refuse("not_allowed", "That game was won, so there is nothing to examine.")
	errNotRacing    = refuse("not_racing", "You have no game under way.")
	errNoRace       = refuse("not_racing", "No race is under way.")
)

func refuse(code, format string, args ...any) error {
	return &game.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}
