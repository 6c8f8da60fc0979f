package lobby

import (
	"cmp"
	"slices"
	"strings"

	"spiderrace/game"
)

// Settings are what the host decides about a lobby's races.
type Settings struct {
	Suits      int       `json:"suits"`
	Mode       game.Mode `json:"mode"`
	Winnable   bool      `json:"winnable"`
	ChosenSeed bool      `json:"chosen_seed,omitempty"` // the seed itself is secret until the race ends
	Hints      bool      `json:"hints"`
	Undo       bool      `json:"undo"`
	RankBy     string    `json:"rank_by"`
	TimeLimit  int       `json:"time_limit_s"` // 0 means none
	MaxPlayers int       `json:"max_players"`  // 1 is solo play: no countdown, and the clock waits
	Visibility string    `json:"visibility"`
	Spectators string    `json:"spectators"`
}

const (
	byTime, byScore = "time", "score"
	private, public = "private", "public"
	spectatorsOff   = "off"

	maxPlayers   = 100
	maxTimeLimit = 24 * 60 * 60
)

var defaultTimeLimits = map[int]int{1: 1800, 2: 3600, 4: 5400}

// DefaultSettings returns a new lobby's settings.
func DefaultSettings() Settings {
	return Settings{
		Suits: 1, Mode: game.Scored, Winnable: true, Undo: true, RankBy: byTime,
		TimeLimit: defaultTimeLimits[1], MaxPlayers: 8, Visibility: private, Spectators: string(SeesOpen),
	}
}

// Public reports whether the lobby is listed for anyone to join.
func (s Settings) Public() bool { return s.Visibility == public }

// Solo reports whether the lobby is for one player.
func (s Settings) Solo() bool { return s.MaxPlayers == 1 }

// Standard reports whether the races are what a stranger would expect: ranked, rated and with time enough.
func (s Settings) Standard() bool {
	return s.Mode == game.Scored && s.Winnable && !s.ChosenSeed && !s.Hints && s.Undo &&
		(s.TimeLimit == 0 || s.TimeLimit >= defaultTimeLimits[s.Suits])
}

// SettingsChange names the settings to change; nil keeps a value.
type SettingsChange struct {
	Suits      *int       `json:"suits"`
	Mode       *game.Mode `json:"mode"`
	Winnable   *bool      `json:"winnable"`
	Seed       *string    `json:"seed"`        // blank takes a chosen seed back
	ChosenSeed *bool      `json:"chosen_seed"` // ignored, so that settings can be sent back as they came
	Hints      *bool      `json:"hints"`
	Undo       *bool      `json:"undo"`
	RankBy     *string    `json:"rank_by"`
	TimeLimit  *int       `json:"time_limit_s"`
	MaxPlayers *int       `json:"max_players"`
	Visibility *string    `json:"visibility"`
	Spectators *string    `json:"spectators"`
}

// Plan is what a lobby will play next.
type Plan struct {
	Settings Settings `json:"settings"`
	Chosen   Deal     `json:"chosen,omitzero"` // its Seed is empty unless the host chose one
}

// Unverified reports whether the chosen seed must be solved before the plan can be used.
func (p Plan) Unverified() bool {
	return p.Chosen.Seed != "" && p.Settings.Winnable && p.Chosen.Line == nil
}

// With returns the plan after a change, or says which setting is wrong.
func (p Plan) With(change SettingsChange) (Plan, error) {
	old, s := p.Settings, &p.Settings
	set(&s.Suits, change.Suits)
	set(&s.Winnable, change.Winnable)
	set(&s.Hints, change.Hints)
	set(&s.Undo, change.Undo)
	set(&s.MaxPlayers, change.MaxPlayers)
	setWord(&s.Mode, change.Mode)
	setWord(&s.RankBy, change.RankBy)
	setWord(&s.Visibility, change.Visibility)
	// Two defaults depend on other settings, and follow them until they are set.
	if old.TimeLimit == defaultTimeLimits[old.Suits] {
		s.TimeLimit = defaultTimeLimits[s.Suits]
	}
	if s.Public() && !old.Public() && old.Spectators == string(SeesOpen) {
		s.Spectators = string(SeesFair)
	}
	set(&s.TimeLimit, change.TimeLimit)
	setWord(&s.Spectators, change.Spectators)

	seed, err := p.Chosen.Seed, error(nil)
	if change.Seed != nil {
		if seed = ""; strings.TrimSpace(*change.Seed) != "" {
			if seed, err = game.ParseSeed(*change.Seed); err != nil {
				return Plan{}, game.Refuse("bad_message", "That seed will not do: %v.", err)
			}
		}
	}
	if seed != p.Chosen.Seed || s.Suits != old.Suits || !s.Winnable {
		p.Chosen = Deal{Seed: seed}
	}
	s.ChosenSeed = seed != ""
	return p, s.check()
}

func (s Settings) check() error {
	switch {
	case !game.ValidSuits(s.Suits):
		return game.Refuse("bad_message", "suits must be 1, 2 or 4, not %d.", s.Suits)
	case s.TimeLimit < 0 || s.TimeLimit > maxTimeLimit:
		return game.Refuse("bad_message", "time_limit_s must be 0 for none, or up to %d seconds.", maxTimeLimit)
	case s.MaxPlayers < 1 || s.MaxPlayers > maxPlayers:
		return game.Refuse("bad_message", "max_players must be 1 to %d.", maxPlayers)
	}
	return cmp.Or(
		oneOf("mode", string(s.Mode), string(game.Scored), string(game.Relaxed)),
		oneOf("rank_by", s.RankBy, byTime, byScore),
		oneOf("visibility", s.Visibility, private, public),
		oneOf("spectators", s.Spectators, string(SeesOpen), string(SeesFair), spectatorsOff),
	)
}

func oneOf(name, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return game.Refuse("bad_message", "%s must be %s, not %.20q.", name, strings.Join(allowed, " or "), value)
}

func set[T any](setting, change *T) {
	if change != nil {
		*setting = *change
	}
}

func setWord[T ~string](setting, change *T) {
	if change != nil {
		*setting = T(strings.ToLower(strings.TrimSpace(string(*change))))
	}
}
