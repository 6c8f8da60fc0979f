package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

// tick is the unit of CPU time in /proc.
const tick = 10 * time.Millisecond

// process is a pid to be measured.
type process int

// cpu returns the time used so far by the process and its children, living or dead.
func (p process) cpu() (used time.Duration) {
	all, _ := procfs.AllProcs() // a server that is gone fails the run by itself
	for _, other := range all {
		if stat, err := other.Stat(); err == nil && (stat.PID == int(p) || stat.PPID == int(p)) {
			used += time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * tick
		}
	}
	return used
}

// kib returns the process's resident memory.
func (p process) kib() float64 {
	proc, _ := procfs.NewProc(int(p))
	stat, _ := proc.Stat()
	return float64(stat.ResidentMemory()) / 1024
}

// server is a running node or relay.
type server struct {
	process
	address  string
	profiles string // the address of its profiles, if it has any
}

// launch starts a server, and returns once it is ready.
func (r *run) launch(address, program string, args []string, env ...string) (*server, error) {
	cmd := exec.CommandContext(r.ctx, program, args...)
	// The settings of a real server must not reach this one.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "SPIDERRACE_") }), env...)
	cmd.Stderr = r.progress
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		r.fail(errors.Join(fmt.Errorf("%s stopped", program), cmd.Wait()))
	}()
	r.atEnd(func() { <-exited })

	s := &server{process: process(cmd.Process.Pid), address: address}
	if !eventually(r.ctx, time.Minute, func() bool { return s.call(r.ctx, http.MethodGet, "/readyz", "", nil, nil) == nil }) {
		return nil, fmt.Errorf("%s did not become ready", program)
	}
	return s, nil
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
