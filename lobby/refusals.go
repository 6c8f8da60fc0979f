package lobby

import (
	"spiderrace/game"
)

// Refusals that callers tell apart.
var (
	ErrKicked     = game.Refuse("kicked", "The host removed you from this lobby.")
	ErrNoLobby    = game.Refuse("not_found", "There is no such lobby. Check the link or code; a lobby closes when everyone has left.")
	ErrOutOfOrder = game.Refuse("out_of_order", "The board has changed since that was sent.")
)

var (
	errBadCode      = game.Refuse("not_found", "A lobby code is six letters and digits, such as 7GK2QM.")
	errFull         = game.Refuse("lobby_full", "This lobby is full.")
	errNotHost      = game.Refuse("not_allowed", "Only the host can do that.")
	errNoSeat       = game.Refuse("not_allowed", "That player has no seat here.")
	errKickSelf     = game.Refuse("not_allowed", "You cannot remove yourself. Leave the lobby instead.")
	errKickLeader   = game.Refuse("not_allowed", "You cannot remove a player who is ahead of you in a ranked race. Wait until it is over.")
	errRaceRunning  = game.Refuse("not_allowed", "Wait until this race is over.")
	errTooEarly     = game.Refuse("not_allowed", "A race can be ended once someone has won, or everyone still racing is disconnected.")
	errBotsNeedLine = game.Refuse("not_allowed", "Bots need a verified deal. Turn on winnable deals, or remove the bots.")
	errNoSpectators = game.Refuse("not_allowed", "This lobby does not allow spectators.")
	errNoHints      = game.Refuse("not_allowed", "Hints are off in this race.")
	errNoUndo       = game.Refuse("not_allowed", "Undo is off in this race.")
	errTooLong      = game.Refuse("not_allowed", "A game holds at most %d actions. Resign to end this one.", maxActions)
	errDailyFirst   = game.Refuse("not_allowed", "This is a daily deal. Finish your own attempt first, or wait until its day is over.")
	errSealed       = game.Refuse("not_allowed", "A daily deal can be examined once its day is over.")
	errWasWon       = game.Refuse("not_allowed", "That game was won, so there is nothing to examine.")
	errNotRacing    = game.Refuse("not_racing", "You have no game under way.")
	errNoRace       = game.Refuse("not_racing", "No race is under way.")
)
