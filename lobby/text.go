package lobby

import (
	"strings"
	"unicode"

	"spiderrace/game"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

const (
	maxNameLength = 24
	maxChatLength = 280
	// The longest emoji take 35 bytes. More than that is accents piled up to cover other text.
	maxCharacterBytes = 40
)

// CleanName returns a player's name as it is stored and shown.
func CleanName(typed string) (string, error) {
	return clean(typed, "bad_name", "name", maxNameLength)
}

// CleanChat returns a chat message as it is shown.
func CleanChat(typed string) (string, error) {
	return clean(typed, "bad_message", "chat message", maxChatLength)
}

func clean(typed, code, what string, limit int) (string, error) {
	text := norm.NFC.String(strings.Join(strings.Fields(strings.Map(printable, typed)), " "))
	if !strings.ContainsFunc(text, visible) {
		return "", game.Refuse(code, "A %s needs at least one visible character.", what)
	}
	length := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if length++; length > limit {
			return "", game.Refuse(code, "A %s has at most %d characters.", what, limit)
		}
		if len(characters.Str()) > maxCharacterBytes {
			return "", game.Refuse(code, "That %s has too many marks on one character.", what)
		}
	}
	return text, nil
}

// printable drops what steers text rather than being text, such as direction overrides.
func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r), r == '\u2800': // the empty Braille cell looks like a space
		return ' '
	case r == '\u200c', r == '\u200d', r >= '\U000e0020' && r <= '\U000e007f':
		return r // joiners and tags, which scripts and emoji need
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point), r == unicode.ReplacementChar:
		return -1
	}
	return r
}

func visible(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }

// sameName reports whether a reader would take two names for one.
func sameName(a, b string) bool {
	plain := func(name string) string {
		return strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
				return -1
			}
			return r
		}, norm.NFKC.String(name))
	}
	return strings.EqualFold(plain(a), plain(b))
}
