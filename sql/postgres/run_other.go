//go:build unix && !linux

package postgres

import "syscall"

// inheritedHome is empty: only Linux has a path through an open folder.
const inheritedHome = ""

// endWithParent has no means here. The next start stops the orphan.
func endWithParent(*syscall.SysProcAttr) {}
