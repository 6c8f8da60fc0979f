//go:build packaging && linux

package main

import (
	"bufio"
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"spiderrace/game"
	"spiderrace/server/servertest"
)

func TestPackagingArchive(t *testing.T) {
	t.Parallel()
	dir, platform := sharedFolder(t), "linux/"+runtime.GOARCH
	name := "spiderrace-v1.2.3-linux-" + runtime.GOARCH
	succeed(t, commandIn(t, "../..", "make", "dist", "VERSION=v1.2.3", "PLATFORMS="+platform, "DIST="+dir))
	if checked := succeed(t, commandIn(t, dir, "sha256sum", "--check", "SHA256SUMS")); !strings.Contains(checked, name) {
		t.Fatalf("the checksums cover %q, not the archive", checked)
	}
	succeed(t, commandIn(t, dir, "tar", "-xzf", name+".tar.gz"))
	program := filepath.Join(dir, name, "spiderrace")
	if got := succeed(t, commandIn(t, dir, program, "version")); got != "spiderrace v1.2.3\n" {
		t.Errorf("the version is %q", got)
	}
	hostAsEachUser(t, program)
}

// This installs the last commit, without uncommitted changes.
func TestPackagingGoInstall(t *testing.T) {
	t.Parallel()
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	clone, bin := t.TempDir(), sharedFolder(t)
	succeed(t, commandIn(t, clone, "git", "clone", "--quiet", "--depth=1", "file://"+checkout, "."))
	install := commandIn(t, clone, "go", "install", "./cmd/spiderrace")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	succeed(t, install)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	hostAsEachUser(t, filepath.Join(bin, "spiderrace"))
}

func hostAsEachUser(t *testing.T, program string) {
	t.Run("an ordinary user", func(t *testing.T) {
		h := packagedHost{t: t, program: program, home: sharedFolder(t)}
		if os.Geteuid() == 0 {
			const nobody = 65534
			h.account = &syscall.Credential{Uid: nobody, Gid: nobody}
			if err := os.Chown(h.home, nobody, nobody); err != nil {
				t.Fatal(err)
			}
		}
		url, stop := h.serve()
		race := h.race(url)
		h.run("backup", "races.sql.gz")
		stop()
		if _, err := os.Stat(filepath.Join(h.home, ".local/share/spiderrace/postgres/data")); err != nil {
			t.Errorf("the data is not in the default folder: %v", err)
		}

		h.run("restore", "races.sql.gz", "--data-dir", "restored")
		url, _ = h.serve("--data-dir", "restored")
		h.run("verify", url+"/api/v1/races/"+race)
		h.race(url)
	})
	if os.Geteuid() == 0 {
		t.Run("root", func(t *testing.T) {
			h := packagedHost{t: t, program: program, home: t.TempDir()}
			url, _ := h.serve("--data-dir", "data")
			h.race(url)
		})
	}
}

// packagedHost is a user with the program, an empty home and nothing else.
type packagedHost struct {
	t             *testing.T
	program, home string
	account       *syscall.Credential
}

func (h packagedHost) command(args ...string) *exec.Cmd {
	cmd := exec.Command(h.program, args...)
	cmd.Dir = h.home
	cmd.Env = []string{"HOME=" + h.home, "PATH=" + os.Getenv("PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: h.account}
	return cmd
}

func (h packagedHost) run(args ...string) string {
	h.t.Helper()
	return succeed(h.t, h.command(args...))
}

// serve starts the server and returns the address that it prints.
func (h packagedHost) serve(args ...string) (url string, stop func()) {
	h.t.Helper()
	cmd := h.command(append(args, "--addr", "127.0.0.1:0", "--countdown", "0s")...)
	var logs bytes.Buffer
	cmd.Stderr = &logs
	printed, err := cmd.StdoutPipe()
	if err != nil {
		h.t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		if err := cmd.Wait(); err != nil {
			h.t.Errorf("the server ended with %v:\n%s", err, &logs)
		}
	})
	h.t.Cleanup(stop)
	address := regexp.MustCompile(`http://\S+`)
	for lines := bufio.NewScanner(printed); url == ""; url = address.FindString(lines.Text()) {
		if !lines.Scan() {
			h.t.Fatal("the server printed no address")
		}
	}
	h.run("health", "--addr", strings.TrimPrefix(url, "http://"))
	return url, stop
}

// race has two players load the client and race to a win, and returns the race's id.
func (h packagedHost) race(url string) string {
	t := h.t
	t.Helper()
	const seed = "packaged"
	solve := h.command("solve")
	solve.Stdin = strings.NewReader(h.run("deal", "--suits", "1", "--seed", seed))
	line, err := game.ParseLine(succeed(t, solve))
	if err != nil {
		t.Fatal(err)
	}

	ann, bob := servertest.NewPlayer(t, url, "Ann"), servertest.NewPlayer(t, url, "Bob")
	page := ann.Fetch("GET", "/", nil).Want(http.StatusOK).Body
	script := regexp.MustCompile(`src="(/[^"]+\.js)"`).FindSubmatch(page)
	if script == nil {
		t.Fatalf("the page loads no script:\n%s", page)
	}
	ann.Fetch("GET", string(script[1]), nil).Want(http.StatusOK)

	code := ann.Open("/lobbies", map[string]any{"suits": 1, "seed": seed}).Code
	winner, loser := ann.Join(code), bob.Join(code)
	winner.Send(map[string]any{"type": "start"})
	winner.Phase("racing")
	loser.Phase("racing")
	winner.Play(line)
	loser.Try("resign")
	race := winner.Phase("finished").Race
	if first := race.Standings[0]; first.Player.ID != ann.ID || first.Status != "won" {
		t.Fatalf("first is %+v, want Ann with a win", first)
	}
	return race.ID
}

// sharedFolder returns a folder that every user can enter, unlike t.TempDir.
func sharedFolder(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "spiderrace-packaging-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

func commandIn(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	return cmd
}

// succeed runs cmd and returns what it printed.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, printed, &complaints)
	}
	return string(printed)
}
