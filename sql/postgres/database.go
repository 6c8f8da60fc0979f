package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// database is a connection to any Postgres, and the means to run its client
// programs there.
type database struct {
	url      string
	conn     *pgx.Conn
	major    int
	programs finder
}

func connect(ctx context.Context, address string, log *slog.Logger) (*database, error) {
	config, err := pgxpool.ParseConfig(address) // the server's URL may size its pool
	if err != nil {
		return nil, errors.New("the database URL is not valid") // the cause may quote a password
	}
	patience, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	conn, err := pgx.ConnectConfig(patience, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the database: %s", strings.Join(strings.Fields(err.Error()), " "))
	}
	db := &database{url: address, conn: conn, programs: systemFinder(log)}
	if err := conn.QueryRow(ctx, "SELECT current_setting('server_version_num')::int / 10000").Scan(&db.major); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return db, nil
}

// run runs a client program against the database.
func (db *database) run(ctx context.Context, program string, in io.Reader, out io.Writer, args ...string) error {
	// The server's own version writes dumps that it can read back; the newest
	// psql reads the dumps of every version.
	programs, err := db.programs.find(ctx, need{program: program, major: db.major, orNewer: true, oldest: program == "pg_dump"})
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, programs.path(program), append(args, "--no-password", "--dbname", forLibpq(db.url))...)
	cmd.Env = append(os.Environ(), "LC_ALL=C", "PGCLIENTENCODING=UTF8", "PGPASSWORD="+db.conn.Config().Password)
	var complaints tail
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &complaints
	if err := cmd.Run(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("%s failed: %s", program, explain(string(complaints), err))
	}
	return nil
}

// forLibpq takes out of a URL the parameters that only pgx knows, and the
// password, which other users could read in a command line.
func forLibpq(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(parsed.Scheme, "postgres") {
		return address
	}
	if parsed.User != nil {
		parsed.User = url.User(parsed.User.Username())
	}
	params := slices.DeleteFunc(strings.Split(parsed.RawQuery, "&"), func(param string) bool {
		name, _, _ := strings.Cut(param, "=")
		return name == "password" || name == "default_query_exec_mode" ||
			strings.HasPrefix(name, "pool_") || strings.HasSuffix(name, "_cache_capacity")
	})
	parsed.RawQuery = strings.Join(params, "&")
	return parsed.String()
}
