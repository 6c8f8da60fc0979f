package postgres

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// DefaultDataDir returns Spider Race's folder in the platform's user data
// folder, or for root in the system-wide one.
func DefaultDataDir() (string, error) {
	base, err := dataHome()
	if err != nil {
		return "", fmt.Errorf("cannot find a data folder (%w): name one with --data-dir", err)
	}
	return filepath.Join(base, "spiderrace"), nil
}

func dataHome() (string, error) {
	switch {
	case runtime.GOOS == "windows":
		return os.UserCacheDir() // %LocalAppData%: a database must not roam
	case runtime.GOOS == "darwin" && isRoot():
		return "/Library/Application Support", nil
	case runtime.GOOS == "darwin":
		return os.UserConfigDir()
	case isRoot():
		return "/var/lib", nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// downloadDir is where a downloaded Postgres is kept. Root's own cache would
// be out of reach of the account that runs it.
func downloadDir() (string, error) {
	base, err := os.UserCacheDir()
	switch {
	case runtime.GOOS == "darwin" && isRoot():
		base, err = "/Library/Caches", nil
	case isRoot():
		base, err = "/var/cache", nil
	}
	return filepath.Join(base, "spiderrace", "postgres"), err
}

func isRoot() bool { return os.Geteuid() == 0 }
