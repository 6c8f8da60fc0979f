//go:build unix

package postgres

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// With hostEnv set, the test binary stands in for the server: it prints its
// URL, reports each Ctrl-C, and stops when its input closes.
const hostEnv = "SPIDERRACE_TEST_HOST"

func TestMain(m *testing.M) {
	dataDir := os.Getenv(hostEnv)
	if dataDir == "" {
		os.Exit(m.Run())
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	server, err := Start(context.Background(), dataDir, quiet)
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	fmt.Println(server.URL())
	go func() { fmt.Println(<-interrupts) }()
	_, _ = io.Copy(io.Discard, os.Stdin)
	if server.Stop() != nil {
		os.Exit(1)
	}
}

type host struct {
	*exec.Cmd
	input io.Closer
	lines *bufio.Scanner
}

func startHost(t *testing.T, program, dataDir string, account *syscall.Credential) *host {
	t.Helper()
	cmd := exec.Command(program)
	cmd.Dir = "/"
	cmd.Env = append(os.Environ(), hostEnv+"="+dataDir, "GORACE=atexit_sleep_ms=0")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: account}
	input, err := cmd.StdinPipe()
	check(t, err)
	output, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	h := &host{cmd, input, bufio.NewScanner(output)}
	t.Cleanup(func() { _ = h.stop() })
	return h
}

func (h *host) line() string {
	h.lines.Scan()
	return h.lines.Text()
}

func (h *host) stop() error {
	h.input.Close()
	return h.Wait()
}

func (h *host) kill() {
	_ = h.Process.Kill()
	_ = h.Wait()
}

func postmasterOf(t *testing.T, dataDir string) int {
	t.Helper()
	pid, _ := (&cluster{home: home{dir: filepath.Join(dataDir, "postgres")}}).postmaster()
	if pid == 0 {
		t.Fatal("Postgres has no pid")
	}
	return pid
}

func TestEveryCrashIsFollowedByACleanStart(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	check(t, err)
	dataDir := openTempDir(t)

	h := startHost(t, self, dataDir, nil)
	awaitInitdb(t, dataDir)
	h.kill()
	h = startHost(t, self, dataDir, nil)
	url := h.line()
	wantAnswer(t, url, "CREATE TABLE crashes ()", "")
	if left := unfinishedClusters(dataDir); len(left) > 0 {
		t.Errorf("an interrupted initdb left %v", left)
	}

	restart := func() {
		if _, ok := Running(dataDir); ok {
			t.Error("Running reports a killed server")
		}
		h = startHost(t, self, dataDir, nil)
		url = h.line()
	}
	crashes := []struct {
		name  string
		crash func(postmaster int)
	}{
		{"the server", func(int) {
			h.kill()
			restart()
		}},
		{"Postgres", func(postmaster int) {
			check(t, syscall.Kill(postmaster, syscall.SIGKILL))
			await(t, "Postgres to return", func() bool {
				_, err := ask(t.Context(), url, "SELECT 1")
				return err == nil && postmasterOf(t, dataDir) != postmaster
			})
		}},
		{"both, and a stranger gets the pid", func(postmaster int) {
			check(t, h.Process.Signal(syscall.SIGSTOP)) // or it would restart Postgres
			_, err := syscall.Wait4(h.Process.Pid, nil, syscall.WUNTRACED, nil)
			check(t, err)
			check(t, syscall.Kill(postmaster, syscall.SIGKILL))
			h.kill()
			stranger := impersonate(t, dataDir, postmaster)
			restart()
			check(t, stranger.Signal(syscall.Signal(0)))
		}},
	}
	for i, c := range crashes {
		t.Log("kill -9 of", c.name)
		wantAnswer(t, url, "INSERT INTO crashes DEFAULT VALUES", "")
		c.crash(postmasterOf(t, dataDir))
		wantAnswer(t, url, "SELECT count(*) FROM crashes", strconv.Itoa(i+1))
	}
	check(t, h.stop())

	t.Log("an orphan that is still serving")
	c, err := openCluster(t.Context(), dataDir, systemFinder(quiet), quiet)
	check(t, err)
	orphan, err := c.launch(t.Context())
	check(t, err)
	wantAnswer(t, mustStart(t, dataDir).URL(), "SELECT count(*) FROM crashes", "3")
	<-orphan.exited
	check(t, orphan.err)
}

// impersonate does what a reboot can: once Postgres has gone, it gives the pid
// in its file to another process of the same account.
func impersonate(t *testing.T, dataDir string, postmaster int) *os.Process {
	t.Helper()
	folder, err := os.Open(filepath.Join(dataDir, "postgres"))
	check(t, err)
	check(t, syscall.Flock(int(folder.Fd()), syscall.LOCK_EX))
	check(t, syscall.Flock(int(folder.Fd()), syscall.LOCK_UN))
	check(t, folder.Close())

	stranger := exec.CommandContext(t.Context(), "sleep", "600")
	if isRoot() {
		stranger.SysProcAttr = &syscall.SysProcAttr{Credential: ownerOf(folder.Name())}
	}
	check(t, stranger.Start())
	t.Cleanup(func() { _ = stranger.Wait() })
	pidFile := filepath.Join(folder.Name(), "data", "postmaster.pid")
	text, err := os.ReadFile(pidFile)
	check(t, err)
	forged := strings.Replace(string(text), strconv.Itoa(postmaster), strconv.Itoa(stranger.Process.Pid), 1)
	check(t, os.WriteFile(pidFile, []byte(forged), 0o600))
	return stranger.Process
}

func TestAnOrdinaryUserHostsAndCtrlCSparesPostgres(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	check(t, err)
	dir := openTempDir(t)
	var account *syscall.Credential
	if isRoot() {
		account, err = unprivileged(dir)
		check(t, err)
		binary, err := os.ReadFile(self)
		check(t, err)
		self = filepath.Join(dir, "host")
		// A child forked while the copy is open would make it "text file busy".
		syscall.ForkLock.RLock()
		err = os.WriteFile(self, binary, 0o755)
		syscall.ForkLock.RUnlock()
		check(t, err)
		check(t, home{account: account}.own(dir))
	}
	dataDir := filepath.Join(dir, "data")
	h := startHost(t, self, dataDir, account)
	url := h.line()
	wantAnswer(t, url, "SELECT 1", "1")

	if group, err := syscall.Getpgid(postmasterOf(t, dataDir)); err != nil || group == h.Process.Pid {
		t.Fatalf("Postgres is in the server's process group (%v)", err)
	}
	check(t, syscall.Kill(-h.Process.Pid, syscall.SIGINT))
	if got := h.line(); got != os.Interrupt.String() {
		t.Fatalf("the host said %q", got)
	}
	wantAnswer(t, url, "SELECT 1", "1")
	check(t, h.stop())
	if _, err := ask(t.Context(), url, "SELECT 1"); err == nil {
		t.Error("Postgres outlived Stop")
	}
}
