package server

import (
	"sync"
	"time"

	"spiderrace/game"

	"golang.org/x/time/rate"
)

// maxLimitKeys bounds each limit's memory. Past it, new keys are refused until old ones have refilled.
const maxLimitKeys = 100_000

// limits are set so that a class of 100 behind one address never meets them.
type limits struct {
	// By address.
	requests, signUps, wrongCodes, signIns, records, openings *limit
	// By username and address, so that one guesser cannot lock the owner out, and by username alone.
	wrongPasswords, sprayedPasswords *limit
	// By player.
	lobbies, starts, connections, changes, exports *limit
}

func newLimits(off bool) limits {
	if off {
		return limits{}
	}
	return limits{
		requests:         newLimit(2000, 5*time.Millisecond, "Too many requests from your network."),
		signUps:          newLimit(300, time.Second, "Too many new players from your network."),
		wrongCodes:       newLimit(200, 2*time.Second, "Too many wrong codes from your network."),
		signIns:          newLimit(200, 2*time.Second, "Too many sign-ins from your network."),
		records:          newLimit(500, 100*time.Millisecond, "Too many race records were asked for from your network."),
		wrongPasswords:   newLimit(10, 30*time.Second, "Too many wrong passwords for that username."),
		sprayedPasswords: newLimit(100, 10*time.Second, "Too many wrong passwords for that username."),
		openings:         newLimit(1000, 5*time.Second, "Too many new lobbies from your network."),
		starts:           newLimit(30, 2*time.Second, "You are starting races too quickly."),
		lobbies:          newLimit(30, 2*time.Second, "You are opening lobbies too quickly."),
		connections:      newLimit(100, 250*time.Millisecond, "You are reconnecting too quickly."),
		changes:          newLimit(30, 2*time.Second, "You are changing your account too quickly."),
		exports:          newLimit(3, time.Minute, "You have just exported your data."),
	}
}

// limit is a token bucket for each key. A nil limit allows everything.
type limit struct {
	burst   int
	every   time.Duration
	refusal error

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweptAt time.Time
}

func newLimit(burst int, every time.Duration, sentence string) *limit {
	return &limit{
		burst: burst, every: every, buckets: map[string]*rate.Limiter{},
		refusal: game.Refuse("rate_limited", "%s Wait a minute and try again.", sentence),
	}
}

// take spends a token, or refuses.
func (l *limit) take(key string) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	l.sweep(now)
	bucket := l.buckets[key]
	if bucket == nil && len(l.buckets) < maxLimitKeys {
		bucket = rate.NewLimiter(rate.Every(l.every), l.burst)
		l.buckets[key] = bucket
	}
	if bucket == nil || !bucket.AllowN(now, 1) {
		return l.refusal
	}
	return nil
}

// giveBack returns a token that was taken for a guess which proved right.
func (l *limit) giveBack(key string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[key]; bucket != nil {
		bucket.AllowN(time.Now(), -1)
	}
}

// sweep forgets full buckets, which are the same as none.
func (l *limit) sweep(now time.Time) {
	if now.Sub(l.sweptAt) < 10*time.Second {
		return
	}
	l.sweptAt = now
	for key, bucket := range l.buckets {
		if bucket.TokensAt(now) >= float64(l.burst) {
			delete(l.buckets, key)
		}
	}
}

var (
	errActionRate  = game.Refuse("rate_limited", "You are sending moves too quickly. Slow down a little.")
	errChatRate    = game.Refuse("rate_limited", "You are chatting too quickly. Wait a moment.")
	errCommandRate = game.Refuse("rate_limited", "You are sending messages too quickly. Wait a moment.")
)

// throttle limits one socket's messages. A nil throttle allows everything.
type throttle struct {
	actions, chat, commands rate.Limiter
	// patience is spent by each refusal. A client that uses it up is not listening.
	patience rate.Limiter
}

func newThrottle(off bool) *throttle {
	if off {
		return nil
	}
	return &throttle{
		actions: *rate.NewLimiter(30, 400), chat: *rate.NewLimiter(1, 8),
		commands: *rate.NewLimiter(5, 60), patience: *rate.NewLimiter(30, 500),
	}
}

func (t *throttle) check(messageType string) error {
	if t == nil {
		return nil
	}
	bucket, refusal := &t.commands, errCommandRate
	switch messageType {
	case "move", "deal", "undo", "hint", "resign":
		bucket, refusal = &t.actions, errActionRate
	case "chat":
		bucket, refusal = &t.chat, errChatRate
	}
	if bucket.Allow() {
		return nil
	}
	return refusal
}

func (t *throttle) abused() bool { return t != nil && !t.patience.Allow() }
