package server_test

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"spiderrace/server/servertest"
)

var (
	transcripts  = regexp.MustCompile("(?s)```transcript\n(.*?)```")
	placeholders = regexp.MustCompile(`\$\w+`)
)

// The manual's examples are one conversation. "$name" stands for a value that the server picks.
func TestTheExamplesInTheProtocolManual(t *testing.T) {
	s := newSite(t)
	manual, err := os.ReadFile("../docs/protocol.md")
	must(t, err)
	c, values := s.stranger(), map[string]string{}
	var seat *socket
	var response servertest.Response
	answers := 0
	for _, transcript := range transcripts.FindAllStringSubmatch(string(manual), -1) {
		for line := range strings.Lines(strings.ReplaceAll(transcript[1], "\n  ", " ")) {
			line = placeholders.ReplaceAllStringFunc(strings.TrimSpace(line), func(name string) string {
				if value, known := values[name]; known {
					return value
				}
				return name
			})
			verb, rest, _ := strings.Cut(line, " ")
			switch status, err := strconv.Atoi(verb); {
			case line == "":
			case verb == "→":
				seat.Send(rest)
			case verb == "←":
				seat.Await(func(f frame) bool { return matches(t, f.Raw, rest, values) })
				answers++
			case err == nil:
				if !matches(t, response.Want(status).Body, rest, values) {
					t.Fatalf("the manual says %s, and the server %s", rest, response.Body)
				}
				c.Token = values["$token"]
				answers++
			case strings.HasSuffix(rest, "/ws"):
				seat = c.Dial(rest)
			default:
				path, body, _ := strings.Cut(rest, " ")
				response = c.Do(verb, path, body)
			}
		}
	}
	if answers < 10 {
		t.Fatalf("only %d answers were found in the manual", answers)
	}
}

// matches reports whether data holds the example, and if so learns the values that it names.
func matches(t *testing.T, data []byte, example string, values map[string]string) bool {
	t.Helper()
	var got, want any
	must(t, json.Unmarshal(data, &got))
	must(t, json.Unmarshal([]byte(example), &want))
	named := map[string]string{}
	if !holds(got, want, named) {
		return false
	}
	maps.Copy(values, named)
	return true
}
