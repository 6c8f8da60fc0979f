//go:build unix

package socket

import "syscall"

// prompt writes what the kernel takes without waiting. An error is left for the blocking write to find.
type prompt struct {
	raw     syscall.RawConn // nil if the connection has no descriptor
	attempt func(fd uintptr) bool
	data    []byte
	taken   int
}

func (p *prompt) write(data []byte) int {
	if p.raw == nil {
		return 0
	}
	if p.attempt == nil { // made once, since it would be allocated for each write
		p.attempt = func(fd uintptr) bool {
			p.taken, _ = syscall.Write(int(fd), p.data)
			return true
		}
	}
	p.data, p.taken = data, 0
	_ = p.raw.Write(p.attempt)
	p.data = nil
	return max(p.taken, 0)
}
