//go:build unix

package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

func (c *cluster) runPostgres(ctx context.Context, args []string) (*process, error) {
	return c.run(ctx, "postgres", append([]string{"-D", c.home.inside("data")}, args...)...)
}

// run starts a program alone in the home. The program and all its children
// inherit the locked folder, so the lock is free exactly when all have ended.
func (c *cluster) run(ctx context.Context, program string, args ...string) (*process, error) {
	folder, err := os.Open(c.home.dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if err := c.evict(ctx, folder); err != nil {
		return nil, err
	}
	c.clearPidFiles()

	cmd := exec.CommandContext(context.WithoutCancel(ctx), c.programs.path(program), args...)
	cmd.Dir = "/"
	cmd.Env = environment()
	cmd.ExtraFiles = []*os.File{folder}
	// In its own process group Postgres misses the terminal's Ctrl-C, and
	// stays up while the server drains.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: c.home.account}
	endWithParent(cmd.SysProcAttr)
	return spawn(cmd, c.log)
}

// evict locks the folder, first stopping any Postgres that a killed server left.
func (c *cluster) evict(ctx context.Context, folder *os.File) error {
	giveUp := time.After(stopPatience)
	for asked := 0; ; {
		err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		if pid, _ := c.postmaster(); pid != 0 && pid != asked {
			asked = pid
			c.interrupt(pid)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-giveUp:
			return fmt.Errorf("processes of an earlier Postgres are still using %s: end them", c.home.dir)
		case <-time.After(pollEvery):
		}
	}
}

// clearPidFiles removes the claims of a Postgres of ours that evict has shown
// to be gone. Postgres would believe them while a zombie or a stranger has the
// same pid. The claims of one started by hand are left for it to judge.
func (c *cluster) clearPidFiles() {
	if opts, _ := os.ReadFile(c.file("postmaster.opts")); bytes.Contains(opts, []byte(marker)) {
		_ = os.Remove(c.file("postmaster.pid"))
		_ = os.Remove(filepath.Join(socketDir(c.endpoint.url), socketName+".lock"))
	}
}

// interrupt asks for a fast shutdown, even of a suspended Postgres. A signal
// fails only when the process has already gone.
func (*cluster) interrupt(pid int) {
	_ = syscall.Kill(pid, syscall.SIGINT)
	_ = syscall.Kill(pid, syscall.SIGCONT)
}

// abort ends a program at once.
func (*cluster) abort(p *process) {
	_ = syscall.Kill(-p.pid, syscall.SIGQUIT)
	select {
	case <-p.exited:
	case <-time.After(time.Second):
		_ = syscall.Kill(-p.pid, syscall.SIGKILL)
		<-p.exited
	}
}
