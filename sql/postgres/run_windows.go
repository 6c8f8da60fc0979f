package postgres

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// runPostgres goes through pg_ctl, which sheds an administrator's rights:
// Postgres refuses to run with them.
func (c *cluster) runPostgres(ctx context.Context, args []string) (*process, error) {
	_ = c.control(ctx, "stop", "--mode=fast").Run() // fails unless a killed server left one
	logPath := filepath.Join(c.dataDir, "postgres.log")
	_ = os.Remove(logPath)
	if err := c.control(ctx, "start", "--timeout=3600", "--log", logPath, "-o", strings.Join(args, " ")).Run(); err != nil {
		text, _ := os.ReadFile(logPath)
		return nil, errors.New(explain(string(text), err))
	}
	pid, _ := c.postmaster()
	postmaster, err := os.FindProcess(pid)
	if err != nil {
		return nil, err
	}
	p := &process{pid: pid, exited: make(chan struct{})}
	go func() {
		_, p.err = postmaster.Wait()
		close(p.exited)
	}()
	return p, nil
}

func (c *cluster) run(ctx context.Context, program string, args ...string) (*process, error) {
	return spawn(c.command(context.WithoutCancel(ctx), program, args...), c.log)
}

func (c *cluster) control(ctx context.Context, args ...string) *exec.Cmd {
	return c.command(ctx, "pg_ctl", append([]string{"--pgdata", c.file("")}, args...)...)
}

func (c *cluster) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.programs.path(program), args...)
	cmd.Env = environment()
	// In its own process group Postgres misses the console's Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return cmd
}

// interrupt asks for a fast shutdown; the caller sees whether one follows.
func (c *cluster) interrupt(int) {
	_ = c.control(context.Background(), "stop", "--mode=fast", "--no-wait").Run()
}

// abort ends a program at once.
func (*cluster) abort(p *process) {
	if running, err := os.FindProcess(p.pid); err == nil {
		_ = running.Kill()
	}
	<-p.exited
}
