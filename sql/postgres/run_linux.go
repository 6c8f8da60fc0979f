package postgres

import "syscall"

// inheritedHome leads a child to the folder that run passes it, without
// passing through the folders above, which may be closed to its account.
const inheritedHome = "/proc/self/fd/3"

// endWithParent shuts Postgres down cleanly when the server is killed.
func endWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGINT }
