package server

import (
	"errors"

	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"

	"spiderrace/game"
	"spiderrace/lobby/live"
	"spiderrace/server/internal/socket"
)

const maxFrame = 4 << 10

var (
	errNotUpgrade = game.Refuse("bad_message", "This address takes a WebSocket.")
	errBinary     = game.Refuse("bad_message", "Send text frames, each with one JSON object.")
)

func (s *server) playSocket(c echo.Context, who caller) error {
	found, err := s.findLobby(ctxOf(c), c, who.ID)
	if err != nil {
		return err
	}
	return s.connect(c, who, found.ID, func(room *live.Room, conn live.Socket) *live.Viewer { return room.Join(who.Player, conn) })
}

func (s *server) watchSocket(c echo.Context, who caller) error {
	found, err := s.findWatched(ctxOf(c), c)
	if err != nil {
		return err
	}
	return s.connect(c, who, found.ID, func(room *live.Room, conn live.Socket) *live.Viewer { return room.Watch(who.ID, conn) })
}

// connect takes a socket into a lobby's room, or passes it on to the node that runs the lobby.
func (s *server) connect(c echo.Context, who caller, lobbyID int64, enter func(*live.Room, live.Socket) *live.Viewer) error {
	r := c.Request()
	if !isUpgrade(r) {
		return errNotUpgrade
	}
	if who.ID != "" {
		if err := s.limits.connections.take(who.ID); err != nil {
			return err
		}
	}
	slot := &slot{player: who.ID, token: who.token, address: s.address(r)}
	if err := s.sockets.reserve(slot); err != nil {
		return err
	}
	room, err := s.hub.Room(r.Context(), lobbyID)
	if err != nil {
		defer s.sockets.release(slot)
		if elsewhere, ok := errors.AsType[*live.ElsewhereError](err); ok {
			return s.cluster.forward(s.life, c.Response(), r, elsewhere.NodeURL, slot.address)
		}
		return err
	}
	conn, err := socket.Accept(c.Response(), r, maxFrame)
	if err != nil {
		s.sockets.release(slot)
		return nil // Accept has answered
	}
	slot.conn.Store(conn)
	viewer := enter(room, conn)
	// Returning frees the request and the handler's deep stack for as long as the socket lives.
	go s.read(slot, conn, viewer)
	return nil
}

func (s *server) read(slot *slot, conn *socket.Conn, viewer *live.Viewer) {
	defer s.sockets.release(slot)
	defer conn.Drop()
	defer viewer.Leave()
	throttle := newThrottle(s.NoRateLimits)
	for {
		kind, frame, err := conn.Read()
		if err != nil {
			return
		}
		s.deliver(conn, viewer, slot.player, throttle, kind, frame)
	}
}

// deliver is apart from read so that a waiting socket's stack fits in 4 KiB.
func (s *server) deliver(conn *socket.Conn, viewer *live.Viewer, player string, throttle *throttle, kind websocket.MessageType, frame []byte) {
	message, err := live.ParseMessage(frame)
	if kind != websocket.MessageText {
		err = errBinary
	}
	if limited := throttle.check(message.Type); limited != nil {
		if err = limited; throttle.abused() {
			conn.Close(live.CloseAbuse)
		}
	}
	if err == nil && message.Type == "start" { // each takes a deal from everyone's pool
		err = s.limits.starts.take(player)
	}
	switch {
	case err != nil:
		viewer.Refuse(message, err)
	case message.Type == "ping":
		viewer.Ping()
	default:
		viewer.Receive(message)
	}
}
