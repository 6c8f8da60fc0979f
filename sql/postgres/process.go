package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// process is a Postgres program that has been started.
type process struct {
	pid    int
	exited chan struct{}
	// err and output may be read once exited is closed.
	err    error
	output output
}

// spawn starts cmd and reaps it in the background.
func spawn(cmd *exec.Cmd, log *slog.Logger) (*process, error) {
	p := &process{exited: make(chan struct{}), output: output{log: log}}
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	cmd.WaitDelay = 200 * time.Millisecond // its children may outlive it with the pipe
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the starting thread ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	p.pid = cmd.Process.Pid
	return p, nil
}

// failure says in one line why the process ended.
func (p *process) failure() string {
	if exit, ok := errors.AsType[*exec.ExitError](p.err); ok && !exit.Exited() {
		return exit.Error() // a signal, of which the output says nothing
	}
	return explain(string(p.output.tail), p.err)
}

// output logs what Postgres prints and remembers the end of it.
type output struct {
	log  *slog.Logger
	tail tail
}

func (o *output) Write(text []byte) (int, error) {
	level := slog.LevelDebug
	if bytes.Contains(text, []byte("PANIC:")) {
		level = slog.LevelError
	}
	o.log.Log(context.Background(), level, "Postgres says", "text", string(bytes.TrimSpace(text)))
	return o.tail.Write(text)
}

// tail is the last few thousand bytes written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const keep = 4096
	*t = append(*t, text...)
	*t = (*t)[max(0, len(*t)-keep):]
	return len(text), nil
}

var complaint = regexp.MustCompile(`(?m)(?:FATAL|PANIC|ERROR|error): +(.+)$`)

// explain picks the line of a program's output that best says why it failed.
func explain(output string, err error) string {
	if all := complaint.FindAllStringSubmatch(output, -1); all != nil {
		return strings.TrimSpace(all[len(all)-1][1])
	}
	output = strings.TrimSpace(output)
	last := output[strings.LastIndexByte(output, '\n')+1:]
	switch {
	case err == nil:
		return last
	case last == "":
		return err.Error()
	}
	return fmt.Sprintf("%v after: %s", err, last)
}

// environment is this process's own, without the settings meant for some
// other Postgres, and in English so that explain can read the complaints.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "PG") })
	return append(env, "LC_ALL=C")
}
