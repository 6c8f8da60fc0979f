// Package servertest is a client of the public interface for tests. It checks
// every response and frame against the OpenAPI document that the server itself
// serves, and fails the test on any field that is not described there.
package servertest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"testing"
	"time"
)

// patience is how long a test waits for something that should come at once, on a busy machine.
const patience = 60 * time.Second

// Client is one visitor. A stranger has no ID and no Token.
type Client struct {
	T         testing.TB
	URL       string // of the server, without a path
	ID, Token string
	Header    http.Header // added to every request
}

// NewPlayer signs up a guest.
func NewPlayer(t testing.TB, url, name string) *Client {
	t.Helper()
	c := &Client{T: t, URL: url}
	var session struct {
		Player struct{ ID string }
		Token  string
	}
	c.Do("POST", "/players", map[string]string{"name": name}).Want(http.StatusCreated).Decode(&session)
	c.ID, c.Token = session.Player.ID, session.Token
	return c
}

// Response is a whole answer.
type Response struct {
	t      testing.TB
	Status int
	Header http.Header
	Body   []byte
}

// Do makes a request under /api/v1. A string body is sent as it is, and any other as JSON.
func (c *Client) Do(method, path string, body any) Response {
	c.T.Helper()
	response := c.Fetch(method, "/api/v1"+path, body)
	c.contract().checkResponse(c.T, method, path, response)
	return response
}

// Fetch makes a request to any path, and does not check the answer.
func (c *Client) Fetch(method, path string, body any) Response {
	c.T.Helper()
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, bytes.NewReader(encode(c.T, body)))
	must(c.T, err)
	request.Header, request.Close = c.header(), true
	response, err := (&http.Client{Timeout: patience}).Do(request)
	must(c.T, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	must(c.T, err)
	return Response{c.T, response.StatusCode, response.Header, data}
}

func (c *Client) header() http.Header {
	header := http.Header{}
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	maps.Copy(header, c.Header)
	return header
}

// Want fails the test unless the response has that status.
func (r Response) Want(status int) Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("status %d, want %d: %s", r.Status, status, r.Body)
	}
	return r
}

// Decode reads the body as JSON.
func (r Response) Decode(into any) {
	r.t.Helper()
	must(r.t, json.Unmarshal(r.Body, into))
}

// Invite is a new lobby.
type Invite struct {
	Code    string `json:"code"`
	WatchID string `json:"watch_id"`
}

// Open posts to a route that opens a lobby, such as /lobbies.
func (c *Client) Open(path string, body any) (invite Invite) {
	c.T.Helper()
	c.Do("POST", path, body).Want(http.StatusCreated).Decode(&invite)
	return invite
}

func encode(t testing.TB, v any) []byte {
	t.Helper()
	switch v := v.(type) {
	case nil:
		return nil
	case string:
		return []byte(v)
	}
	data, err := json.Marshal(v)
	must(t, err)
	return data
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
