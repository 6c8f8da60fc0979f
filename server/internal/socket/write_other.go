//go:build !unix

package socket

import "syscall"

// writeNow leaves everything to the draining goroutine, for want of a write that cannot wait.
func writeNow(syscall.RawConn, []byte) int { return 0 }
