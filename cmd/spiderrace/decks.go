package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"spiderrace/game"
)

// maxDeckLine is in bytes. A deck takes about 300, or 1,200 in quoted suit symbols.
const maxDeckLine = 16 << 10

// wrongDeckError names a line that is not a deck. Reading goes on after it.
type wrongDeckError struct {
	line  int
	cause error
}

func (e *wrongDeckError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }

// readDecks yields the deck on each line that is not blank. It reads UTF-8, or
// UTF-16 with a byte order mark, and any kind of line ending.
func readDecks(in io.Reader) iter.Seq2[game.Deck, error] {
	return func(yield func(game.Deck, error) bool) {
		lines := lineReader{in: bufio.NewReader(transform.NewReader(in, textunicode.BOMOverride(transform.Nop)))}
		for number := 1; ; number++ {
			line, err := lines.next()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(game.Deck{}, err)
				}
				return
			}
			if len(line) <= maxDeckLine && isBlank(line) {
				continue
			}
			deck, err := parseDeckLine(line)
			if err != nil {
				err = &wrongDeckError{number, err}
			}
			if !yield(deck, err) {
				return
			}
		}
	}
}

func parseDeckLine(line string) (game.Deck, error) {
	if len(line) > maxDeckLine {
		return game.Deck{}, fmt.Errorf("longer than %d bytes: put one deck on each line", maxDeckLine)
	}
	if strings.ContainsRune(line, 0) {
		return game.Deck{}, errors.New("not plain text: save the file as UTF-8")
	}
	// East Asian keyboards type wide letters, and a pasted list or sentence brings its ends along.
	return game.ParseDeck(strings.Trim(width.Fold.String(line), "[]. \t"))
}

// isBlank takes a spreadsheet's empty row or "sep=" line, and the end mark of a DOS file, as blank too.
func isBlank(line string) bool {
	return !strings.ContainsFunc(strings.TrimPrefix(line, "sep="), func(r rune) bool {
		return !unicode.IsSpace(r) && !strings.ContainsRune(",;\"\x1a\ufeff\u200b", r)
	})
}

// lineReader splits at LF, CRLF or a lone CR without waiting for what follows,
// and keeps no more of a line than shows it to be too long.
type lineReader struct {
	in      *bufio.Reader
	afterCR bool
}

func (r *lineReader) next() (string, error) {
	var line []byte
	for {
		b, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) && len(line) > 0 {
			return string(line), nil
		}
		if err != nil {
			return "", err
		}
		endsCRLF := r.afterCR && b == '\n'
		r.afterCR = b == '\r'
		switch {
		case endsCRLF:
		case b == '\n' || b == '\r':
			return string(line), nil
		case len(line) <= maxDeckLine:
			line = append(line, b)
		}
	}
}

// countDecks reads a file through and rewinds it. It returns -1 for a pipe.
func countDecks(file *os.File) (int, error) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return -1, err
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	count := 0
	for range readDecks(file) { //nolint:errcheck // the second reading reports them
		count++
	}
	_, err = file.Seek(start, io.SeekStart)
	return count, err
}
