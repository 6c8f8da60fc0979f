package main

import (
	"fmt"
	"runtime/debug"
)

// version is set by the linker in release archives.
var version string

type versionCmd struct{}

func (versionCmd) Run() error {
	_, err := fmt.Println("spiderrace", currentVersion())
	return err
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
