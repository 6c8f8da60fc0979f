// Package web holds the built browser client, so that Go alone builds the whole product.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Client returns the client's files, with index.html at the top.
func Client() fs.FS {
	client, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err) // the name is valid
	}
	return client
}
