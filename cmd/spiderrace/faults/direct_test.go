//go:build unix && !proxy

package faults

import "testing"

// balance leaves it to the clients to try the nodes in turn.
func balance(_ *testing.T, nodes []string) []string { return nodes }
