package postgrestest_test

import (
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"spiderrace/sql/postgres/postgrestest"
)

func TestMain(m *testing.M) { os.Exit(postgrestest.Main(m)) }

func TestEachDatabaseStartsEmpty(t *testing.T) {
	for range 3 {
		conn, err := pgx.Connect(t.Context(), postgrestest.NewDatabase(t))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conn.Exec(t.Context(), "CREATE TABLE mine ()"); err != nil {
			t.Error(err)
		}
		conn.Close(t.Context())
	}
}
