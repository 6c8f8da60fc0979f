//go:build unix

package socket

import "syscall"

// writeNow writes what the kernel takes without waiting. An error is left for the blocking write to find.
func writeNow(raw syscall.RawConn, data []byte) (n int) {
	if raw != nil {
		_ = raw.Write(func(fd uintptr) bool {
			n, _ = syscall.Write(int(fd), data)
			return true
		})
	}
	return max(n, 0)
}
