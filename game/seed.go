package game

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Seed names a deck. It is 1 to 64 characters of a-z, 0-9 and "-".
type Seed string

const maxSeedLength = 64

// NewSeed returns a seed with at least 128 random bits, too many to find from the cards on show.
func NewSeed() Seed { return Seed(strings.ToLower(rand.Text())) }

// ParseSeed reads a typed seed: it is trimmed and lower-cased, and inner spaces become "-".
func ParseSeed(typed string) (Seed, error) {
	seed := strings.Join(strings.Fields(strings.ToLower(strings.TrimPrefix(typed, "\ufeff"))), "-")
	if seed == "" {
		return "", errors.New("the seed is empty")
	}
	for _, r := range seed {
		if (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' {
			return "", fmt.Errorf("a seed holds only a-z, 0-9 and -, not %q", r)
		}
	}
	if len(seed) > maxSeedLength {
		return "", fmt.Errorf("a seed has at most %d characters, not %d", maxSeedLength, len(seed))
	}
	return Seed(seed), nil
}

// Deck returns the seed's deck for 1, 2 or 4 suits. Stored races depend on this
// mapping, so it never changes.
func (s Seed) Deck(suits int) Deck {
	type drawn struct {
		lot  [sha256.Size]byte
		card Card
	}
	var draw [DeckSize]drawn
	for i := range draw {
		draw[i].lot = sha256.Sum256(fmt.Appendf(nil, "spider/v1/%d/%s/%d", suits, s, i))
		draw[i].card = NewCard(Ace+Rank(i%RunLength), Suit(i/RunLength%suits))
	}
	slices.SortFunc(draw[:], func(a, b drawn) int { return bytes.Compare(a.lot[:], b.lot[:]) })
	var deck Deck
	for i := range deck {
		deck[i] = draw[i].card
	}
	return deck
}

// Commitment is shown before a race, so that the seed shown after it can be checked.
func (s Seed) Commitment(suits int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "spider/v1/commit/%d/%s", suits, s))
	return hex.EncodeToString(sum[:])
}
