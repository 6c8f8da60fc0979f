//go:build unix

package faults

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"regexp"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

// relay stands between a node and Postgres, and can hold or cut their connections.
type relay struct {
	t   *testing.T
	url string

	mu       sync.Mutex
	links    map[*link]struct{}
	refusing bool
	stalling *hold // new links join it
	trap     *trap
}

// link is one connection. The relay's lock guards hold and trap.
type link struct {
	node, postgres net.Conn
	hold           *hold
	trap           *trap // to spring on the next reply
}

// hold keeps links silent both ways. Not even a close gets through.
type hold struct {
	relay *relay
	links []*link
	over  chan struct{}
}

// trap puts the first link that runs a statement on hold.
type trap struct {
	*hold
	when      moment
	statement string
	sprung    chan struct{}
}

type moment int

const (
	beforePostgres moment = iota // Postgres has not seen the statement
	beforeReply                  // Postgres has done it, and the node does not know
)

// Statements go by their names in sql/queries, but for these.
const (
	moveCommit   = "LogAppend" // outside a transaction
	finishCommit = "COMMIT after RaceCreate"
)

func newRelay(t *testing.T, database string) *relay {
	config, err := pgconn.ParseConfig(database)
	must(t, err)
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	r := &relay{t: t, links: map[*link]struct{}{}}
	r.url = fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", config.User, listener.Addr(), config.Database)
	t.Cleanup(func() {
		_ = listener.Close()
		r.refuse()
	})
	go func() {
		for {
			node, err := listener.Accept()
			if err != nil {
				return
			}
			if postgres, err := net.Dial(network, address); err == nil {
				r.join(&link{node: node, postgres: postgres})
			} else {
				_ = node.Close()
			}
		}
	}()
	return r
}

func (r *relay) join(l *link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.refusing {
		l.cut()
		return
	}
	r.links[l] = struct{}{}
	if r.stalling != nil {
		r.stalling.add(l)
	}
	go r.carryRequests(l)
	go r.carryReplies(l)
}

func (l *link) cut() {
	_ = l.node.Close()
	_ = l.postgres.Close()
}

func (r *relay) newHold() *hold { return &hold{relay: r, over: make(chan struct{})} }

func (h *hold) add(l *link) { l.hold, h.links = h, append(h.links, l) }

// refuse cuts every connection, and each new one until restore is called.
func (r *relay) refuse() (restore func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refusing = true
	for l := range r.links {
		l.cut()
	}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.refusing = false
	}
}

// stall holds every connection, new ones too.
func (r *relay) stall() *hold {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stalling = r.newHold()
	for l := range r.links {
		r.stalling.add(l)
	}
	return r.stalling
}

// spareNew lets new connections through, and keeps the held ones silent.
func (h *hold) spareNew() {
	h.relay.mu.Lock()
	defer h.relay.mu.Unlock()
	h.relay.stalling = nil
}

// release delivers what was held, however late.
func (h *hold) release() {
	h.spareNew()
	close(h.over)
}

// cut loses what was held.
func (h *hold) cut() {
	h.spareNew()
	for _, l := range h.links {
		l.cut()
	}
	close(h.over)
}

func (r *relay) setTrap(when moment, statement string) *trap {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trap = &trap{r.newHold(), when, statement, make(chan struct{})}
	return r.trap
}

func (p *trap) await() *hold {
	p.relay.t.Helper()
	await(p.relay.t, "the statement "+p.statement, func() bool { return closed(p.sprung) })
	return p.hold
}

// pass returns when the link may go on. A reply has no statement.
func (r *relay) pass(l *link, reply bool, statement string) {
	r.mu.Lock()
	if r.trap != nil && r.trap.statement == statement {
		l.trap, r.trap = r.trap, nil
	}
	if l.trap != nil && reply == (l.trap.when == beforeReply) {
		l.trap.add(l)
		close(l.trap.sprung)
		l.trap = nil
	}
	held := l.hold
	r.mu.Unlock()
	if held != nil {
		<-held.over
	}
}

// carryReplies need not parse: Postgres sends a short reply in one piece, after the commit.
func (r *relay) carryReplies(l *link) {
	for buffer := make([]byte, 32<<10); ; {
		n, err := l.postgres.Read(buffer)
		r.pass(l, true, "")
		if err != nil {
			_ = l.node.Close()
			return
		}
		_, _ = l.node.Write(buffer[:n]) // what a node has sent is carried out even if it has gone
	}
}

func (r *relay) carryRequests(l *link) {
	from, to := bufio.NewReader(l.node), bufio.NewWriter(l.postgres)
	session := session{names: map[string]string{}}
	for typeSize := 0; ; typeSize = 1 { // only the first message has no type byte
		message, err := readMessage(from, typeSize)
		statement := session.statement(message)
		if statement != "" {
			_ = to.Flush() // a trap holds back nothing that came before it
		}
		r.pass(l, false, statement)
		_, _ = to.Write(message) // the next Flush reports it
		if from.Buffered() == 0 && to.Flush() != nil || err != nil {
			break
		}
	}
	l.cut()
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.links, l)
}

func readMessage(from *bufio.Reader, typeSize int) ([]byte, error) {
	header, err := from.Peek(typeSize + 4)
	if err != nil {
		return nil, err
	}
	message := make([]byte, typeSize+int(binary.BigEndian.Uint32(header[typeSize:])))
	if _, err := io.ReadFull(from, message); err != nil {
		return nil, err
	}
	return message, nil
}

// session follows one connection's requests.
type session struct {
	names     map[string]string // of prepared statements
	inTx      bool
	finishing bool
}

var queryName = regexp.MustCompile(`^-- name: (\w+)`)

// statement names what a message runs, or returns "".
func (s *session) statement(message []byte) string {
	if len(message) < 5 {
		return ""
	}
	words := bytes.SplitN(message[5:], []byte{0}, 3)
	switch message[0] {
	case 'P': // Parse: a name and its SQL
		if name := queryName.FindSubmatch(words[1]); name != nil {
			s.names[string(words[0])] = string(name[1])
		}
	case 'B': // Bind: a portal and the name
		name := s.names[string(words[1])]
		s.finishing = s.finishing || name == "RaceCreate"
		if name != moveCommit || !s.inTx {
			return name
		}
	case 'Q': // Query: pgx begins and ends transactions with it
		switch query := string(words[0]); {
		case query == "commit" && s.finishing:
			s.inTx, s.finishing = false, false
			return finishCommit
		case query == "begin", query == "commit", query == "rollback":
			s.inTx, s.finishing = query == "begin", false
		}
	}
	return ""
}
