package main

import (
	"os/exec"
	"syscall"
)

// endWithParent leaves no server behind when the benchmark is killed.
func endWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
