//go:build unix

package postgrestest_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"spiderrace/sql/postgres/postgrestest"
)

func TestAKilledTestBinaryLeavesNothing(t *testing.T) {
	const doomed = "SPIDERRACE_TEST_DOOMED"
	if os.Getenv(doomed) != "" {
		fmt.Print(postgrestest.NewDatabase(t))
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	}
	temp, err := os.MkdirTemp("/tmp", "spiderrace-") // short enough to hold the socket too
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(temp)
	cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
	cmd.Env = append(os.Environ(), doomed+"=1", "TMPDIR="+temp)
	address, _ := cmd.Output()
	if !strings.HasPrefix(string(address), "postgres://") {
		t.Fatalf("the test binary said %q", address)
	}
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		left, err := os.ReadDir(temp)
		if err == nil && len(left) == 0 {
			break
		}
		if time.Now().After(giveUp) {
			t.Fatalf("left behind: %v, %v", left, err)
		}
	}
	if _, err := pgx.Connect(t.Context(), string(address)); err == nil {
		t.Error("Postgres is still running")
	}
}
