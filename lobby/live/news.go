package live

import "time"

const (
	// A viewer gets standings at most once in progressEvery. A write costs more than
	// the rest of a move, so they wait up to progressWait for an ack to share one with.
	progressEvery = 250 * time.Millisecond
	progressWait  = 500 * time.Millisecond
)

// news is how far a viewer's standings are behind the race.
type news struct {
	sentAt     time.Time
	staleSince time.Time // zero while they are up to date
}

// due returns when the standings should be sent, or the zero time.
func (n news) due(gap, wait time.Duration) time.Time {
	if n.staleSince.IsZero() {
		return time.Time{}
	}
	return n.staleSince.Add(max(wait, n.sentAt.Add(gap).Sub(n.staleSince)))
}

// take reports whether the standings are due, and if so counts them as sent.
func (n *news) take(now time.Time, gap, wait time.Duration) bool {
	if due := n.due(gap, wait); due.IsZero() || due.After(now) {
		return false
	}
	*n = news{sentAt: now}
	return true
}

func (r *Room) progressGap() time.Duration {
	return progressEvery * time.Duration(max(r.lobby.Size(), smallLobby)) / smallLobby
}

// nextNews returns when a state or standings that were held back are due, or the zero time.
func (r *Room) nextNews() time.Time {
	gap := r.progressGap()
	due := earliest(r.nextState(), r.crowdNews.due(gap, 0))
	for _, v := range r.direct {
		due = earliest(due, v.news.due(gap, progressWait))
	}
	return due
}

func (r *Room) outdateStandings(now time.Time) {
	for _, v := range r.direct {
		v.news.staleSince = earliest(v.news.staleSince, now)
	}
	if len(r.spectators) > 0 {
		r.crowdNews.staleSince = earliest(r.crowdNews.staleSince, now)
	}
}
