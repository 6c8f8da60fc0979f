package socket_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"spiderrace/server/internal/socket"
)

func TestSendNeverWaitsAndASlowReaderIsClosedAfterItsBacklog(t *testing.T) {
	accepted := make(chan *socket.Conn, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := socket.Accept(w, r, 1024); err == nil {
			accepted <- conn
		}
	}))
	defer site.Close()
	client, _, err := websocket.Dial(t.Context(), site.URL, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatal(err)
	}
	defer client.CloseNow()
	conn := <-accepted
	defer conn.Drop()

	// Far more than the kernel holds, to a client that is not reading.
	const frames = 20_000
	frame := func(i int) []byte { return bytes.Repeat([]byte{'a' + byte(i%26)}, 1000) }
	for i := range frames {
		conn.Send(frame(i))
	}
	for i := 0; ; i++ {
		_, got, err := client.Read(t.Context())
		if err != nil {
			if websocket.CloseStatus(err) != websocket.StatusTryAgainLater || i < 500 || i == frames {
				t.Fatalf("after %d frames: %v", i, err)
			}
			return
		}
		if !bytes.Equal(got, frame(i)) {
			t.Fatalf("frame %d is out of order or damaged", i)
		}
	}
}
