//go:build !unix

package socket

import "syscall"

// prompt takes nothing here, which leaves every write to a goroutine.
type prompt struct{ raw syscall.RawConn }

func (*prompt) write([]byte) int { return 0 }
