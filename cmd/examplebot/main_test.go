package main

import (
	"log/slog"
	"net"
	"os"
	"testing"

	"spiderrace/server"
	"spiderrace/server/servertest"
	"spiderrace/sql"
	"spiderrace/sql/postgres/postgrestest"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

func TestTheBotWinsWithHintsAndPlaysLegallyWithout(t *testing.T) {
	store, err := sql.Open(t.Context(), postgrestest.NewDatabase(t))
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ready, done := make(chan struct{}), make(chan error, 1)
	go func() {
		defer store.Close()
		done <- server.Serve(t.Context(), server.Config{Store: store, Listener: listener, Logger: slog.Default(), Ready: func() { close(ready) }})
	}()
	select {
	case <-ready:
		t.Cleanup(func() {
			if err := <-done; err != nil {
				t.Error(err)
			}
		})
	case err := <-done:
		t.Fatal(err)
	}
	url := "http://" + listener.Addr().String()

	if last, err := play(t.Context(), url+"/api/v1", "", 0); err != nil || last.Status != "won" {
		t.Fatalf("with hints: %+v, %v", last, err)
	}

	host := servertest.NewPlayer(t, url, "Ann")
	code := host.Open("/lobbies", object{"suits": 2, "seed": "bench-1"}).Code
	seat := host.Join(code)
	seat.Send(object{"type": "start"})
	seat.Phase("racing")
	if last, err := play(t.Context(), url+"/api/v1", code, 0); err != nil || last.N < 10 {
		t.Fatalf("without hints: %+v, %v", last, err)
	}
}
