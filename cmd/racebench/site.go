package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"spiderrace/sql/postgres"
)

// site is a server on a Postgres of its own.
type site struct {
	*run
	*server
	postgres process
	db       *pgxpool.Pool
}

// openSite starts a site whose pool of deals is full, as on a server that has been up for a while.
func (r *run) openSite() (*site, error) {
	folder, err := os.MkdirTemp("", "racebench-")
	if err != nil {
		return nil, err
	}
	r.atEnd(func() { _ = os.RemoveAll(folder) })
	private, err := postgres.Start(r.ctx, folder, slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, err
	}
	r.atEnd(func() { _ = private.Stop() }) // the data is about to go

	s := &site{run: r}
	if s.db, err = pgxpool.New(r.ctx, private.URL()); err != nil {
		return nil, err
	}
	r.atEnd(s.db.Close)
	if err := s.db.QueryRow(r.ctx, `SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)::int`).Scan(&s.postgres); err != nil {
		return nil, err
	}
	if err := s.fillPool(); err != nil {
		return nil, err
	}
	s.server, err = s.addNode()
	return s, err
}

func (s *site) addNode() (*server, error) {
	address, err := freeAddress()
	profiles, errProfiles := freeAddress()
	if err = cmp.Or(err, errProfiles); err != nil {
		return nil, err
	}
	node, err := s.launch(address, s.Server, []string{
		"--addr", address, "--node-url", "http://" + address, "--pprof-addr", profiles,
		"--database-url", s.db.Config().ConnString(), "--countdown", "0s", "--no-rate-limits",
	})
	if err == nil {
		node.profiles = profiles
	}
	return node, err
}

func (s *site) walBytes() (written float64, err error) {
	err = s.db.QueryRow(s.ctx, `SELECT (pg_current_wal_lsn() - '0/0')::float8`).Scan(&written)
	return written, err
}

// profile saves the server's profiles of the time to come, if they were asked for.
func (s *site) profile(d time.Duration) {
	if s.Profiles == "" {
		return
	}
	save := func(kind, query string) {
		var data []byte
		err := (&server{address: s.profiles}).call(s.ctx, http.MethodGet, "/debug/pprof/"+kind+query, "", nil, &data)
		if err == nil {
			err = os.WriteFile(filepath.Join(s.Profiles, s.name+"."+kind), data, 0o644)
		}
		if err != nil {
			s.step("no %s was saved: %v", kind, err)
		}
	}
	meanwhile := fmt.Sprint("?seconds=", max(1, int(d.Seconds())-1))
	go save("allocs", meanwhile)
	go func() {
		save("profile", meanwhile)
		save("heap", "")
	}()
}
