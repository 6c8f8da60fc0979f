package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"spiderrace/web"
)

// titleTag is the part of the client's page that each address replaces with its own preview.
const titleTag = "<title>Spider Race</title>"

var previewTags = template.Must(template.New("").Parse(`<title>{{.Title}}</title>
<meta name="description" content="{{.Description}}">
<meta property="og:site_name" content="Spider Race">
<meta property="og:type" content="website">
<meta property="og:title" content="{{.Title}}">
<meta property="og:description" content="{{.Description}}">
<meta property="og:image" content="{{.Image}}">
<meta name="twitter:card" content="summary_large_image">`))

// pages is the embedded client.
type pages struct {
	head, tail []byte // index.html around its title
	files      map[string]*file
}

type file struct {
	data    []byte
	etag    string
	gzipped func() []byte
}

func loadPages() (*pages, error) {
	p := &pages{files: map[string]*file{}}
	client := web.Client()
	err := fs.WalkDir(client, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(client, name)
		if name == "index.html" {
			p.head, p.tail, _ = bytes.Cut(data, []byte(titleTag))
		} else {
			etag := fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(data))
			p.files["/"+name] = &file{data, etag, sync.OnceValue(func() []byte { return compress(data) })}
		}
		return err
	})
	if err == nil && p.tail == nil {
		err = errors.New("the embedded client has no index.html with a title")
	}
	return p, err
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // neither the level nor a buffer can fail
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

// contentTypes are those that the system's own table may lack or, on Windows, have wrong.
var contentTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".webmanifest": "application/manifest+json"}

func (f *file) serve(c echo.Context) error {
	name, header := c.Path(), c.Response().Header()
	contentType, known := contentTypes[path.Ext(name)]
	if !known {
		contentType = mime.TypeByExtension(path.Ext(name))
	}
	header.Set("Content-Type", contentType)
	header.Set("ETag", f.etag)
	header.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "/assets/") { // their names hold a hash of their content
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	body := f.data
	header.Set("Vary", "Accept-Encoding")
	if contentType != "image/png" && strings.Contains(c.Request().Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = f.gzipped()
	}
	http.ServeContent(c.Response(), c.Request(), name, time.Time{}, bytes.NewReader(body))
	return nil
}

func (s *server) servePage(c echo.Context, status int, p preview) error {
	page := bytes.NewBuffer(bytes.Clone(s.pages.head))
	if err := previewTags.Execute(page, p.complete(s.baseURL(c.Request()))); err != nil {
		return err
	}
	page.Write(s.pages.tail)
	c.Response().Header().Set("Cache-Control", "no-cache")
	return c.HTMLBlob(status, page.Bytes())
}
