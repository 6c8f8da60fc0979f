package live

// Socket is a viewer's connection. None of its methods may block.
type Socket interface {
	// Send queues copies of frames. Past its bound it closes with [CloseTooSlow].
	Send(frames ...[]byte)
	// Backlogged reports whether frames sent earlier are still waiting.
	Backlogged() bool
	// Close sends what is queued, and then the code.
	Close(code CloseCode)
}

// CloseCode tells a client why its socket was closed.
type CloseCode int

// After these a client reconnects, with jitter.
const (
	CloseRestarting CloseCode = 1012
	CloseTooSlow    CloseCode = 1013
)

// After these it does not.
const (
	CloseLeft      CloseCode = 1000
	CloseAbuse     CloseCode = 1008
	CloseSeatTaken CloseCode = 4000
	CloseKicked    CloseCode = 4001
	CloseLobbyGone CloseCode = 4002
	CloseRefused   CloseCode = 4003 // a reject before it says why
	CloseSignedOut CloseCode = 4004
)

var closeReasons = map[CloseCode]string{
	CloseRestarting: "restarting or moving",
	CloseTooSlow:    "too slow or overloaded",
	CloseLeft:       "left the lobby",
	CloseAbuse:      "too many messages",
	CloseSeatTaken:  "seat taken by a newer connection",
	CloseKicked:     "removed by the host",
	CloseLobbyGone:  "lobby closed",
	CloseRefused:    "not admitted",
	CloseSignedOut:  "signed out",
}

// String returns the reason that is sent with the code.
func (c CloseCode) String() string { return closeReasons[c] }
