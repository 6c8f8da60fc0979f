//go:build unix

package faults

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// process is a program that ends with its test at the latest.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

func spawn(t *testing.T, output io.Writer, name string, args ...string) *process {
	t.Helper()
	p := &process{exec.Command(name, args...), make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = output, output
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a shell starts it
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "SPIDERRACE_") || strings.HasPrefix(setting, "DATABASE_URL=")
	})
	must(t, p.cmd.Start())

	// If the test binary dies, the watchdog's input closes without a line.
	watchdog := exec.Command("sh", "-c", `trap '' INT; read -r _ || kill -9 "$0"`, strconv.Itoa(p.cmd.Process.Pid))
	leash, err := watchdog.StdinPipe()
	must(t, err)
	must(t, watchdog.Start())
	go func() {
		_ = p.cmd.Wait() // the exit code is in ProcessState
		close(p.exited)
		fmt.Fprintln(leash)
		_ = watchdog.Wait()
	}()
	t.Cleanup(func() {
		// SIGTERM first, so that a private Postgres has stopped before its folder goes.
		p.signal(syscall.SIGTERM)
		p.signal(syscall.SIGCONT)
		select {
		case <-p.exited:
		case <-time.After(patience):
			p.kill()
		}
	})
	return p
}

// signal does nothing to a process that has ended.
func (p *process) signal(s syscall.Signal) { _ = p.cmd.Process.Signal(s) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.exited
}

var portsTried atomic.Int64

// freeAddress stays below the ports that the system hands out, so that no
// outgoing connection takes a node's port while the node is down.
func freeAddress(t *testing.T) string {
	t.Helper()
	for range 100 {
		address := fmt.Sprintf("127.0.0.1:%d", 20_000+(int64(os.Getpid())*100+portsTried.Add(1))%10_000)
		if listener, err := net.Listen("tcp", address); err == nil {
			must(t, listener.Close())
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}

// node is one server, which keeps its address from one process to the next.
type node struct {
	*process
	t     *testing.T
	url   string
	args  []string
	log   *transcript
	relay *relay // nil with a private Postgres
}

func newNode(t *testing.T) *node {
	must(t, build())
	address := freeAddress(t)
	return &node{
		t: t, url: "http://" + address, log: newTranscript(t, "the node at "+address),
		args: []string{"serve", "--addr", address, "--countdown", "0s", "--no-rate-limits"},
	}
}

func (n *node) launch() { n.process = spawn(n.t, n.log, program, n.args...) }

func (n *node) start() {
	n.t.Helper()
	n.launch()
	n.awaitReady()
}

func (n *node) awaitReady() {
	n.t.Helper()
	await(n.t, "a node to be ready", func() bool {
		if closed(n.exited) {
			n.t.Fatalf("the node at %s has ended by itself: %s", n.url, n.cmd.ProcessState)
		}
		return n.status("/readyz") == http.StatusOK
	})
}

// terminate sends SIGTERM, and returns how long the node took to exit with 0.
func (n *node) terminate() time.Duration {
	n.t.Helper()
	began := time.Now()
	n.signal(syscall.SIGTERM)
	n.awaitCleanExit()
	return time.Since(began)
}

func (n *node) awaitCleanExit() {
	n.t.Helper()
	await(n.t, "a node to exit", func() bool { return closed(n.exited) })
	if !n.cmd.ProcessState.Success() {
		n.t.Fatalf("the node ended with %s", n.cmd.ProcessState)
	}
}

// status is 0 if there is no answer.
func (n *node) status(path string) int {
	status, _ := get(n.url + path)
	return status
}

// web keeps no connection, and takes no proxy from the environment.
var web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 10 * time.Second}

func get(url string) (status int, body []byte) {
	response, err := web.Get(url)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return 0, nil
	}
	return response.StatusCode, body
}
