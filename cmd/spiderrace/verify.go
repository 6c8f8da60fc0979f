package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"spiderrace/lobby"
)

// maxRecordBytes is above the largest race there can be: 100 games of 10,000 actions.
const maxRecordBytes = 64 << 20

type verifyCmd struct {
	Record string `arg:"" name:"file|url" help:"A downloaded record, - for standard input, or the address of a race's page."`
}

func (c *verifyCmd) Run(ctx context.Context) error {
	data, err := c.read(ctx)
	if err != nil {
		return err
	}
	var record lobby.Record
	if err := json.Unmarshal(data, &record); err != nil {
		if damaged, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("the record is damaged or cut off at byte %d: %w", damaged.Offset, err)
		}
		return fmt.Errorf("the record is damaged: %w", err)
	}
	if err := record.Verify(); err != nil {
		return err
	}
	_, err = fmt.Printf("Race %q holds up: seed %s matches its commitment and its deck, and every action, score and place follows from the rules.\n", record.ID, record.Seed)
	return err
}

func (c *verifyCmd) read(ctx context.Context) ([]byte, error) {
	if u, err := url.Parse(strings.TrimSpace(c.Record)); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		if strings.HasPrefix(u.Path, "/races/") { // the page, not the record
			u.Path = "/api/v1" + strings.TrimSuffix(u.Path, "/")
		}
		return fetch(ctx, u.String(), 30*time.Second)
	}
	if c.Record == "-" {
		return readText(os.Stdin)
	}
	file, err := os.Open(c.Record)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readText(file)
}

// readText reads UTF-8, or the UTF-16 that Windows saves, without a byte order mark.
func readText(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxRecordBytes+1))
	if len(data) > maxRecordBytes {
		return nil, fmt.Errorf("a record has at most %d MiB", maxRecordBytes>>20)
	}
	return bytes.TrimSpace(data), err
}

func fetch(ctx context.Context, address string, timeout time.Duration) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: timeout}).Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := readText(response.Body)
	if response.StatusCode != http.StatusOK {
		var problem struct{ Detail string }
		_ = json.Unmarshal(body, &problem) // any other server's status must do
		return nil, fmt.Errorf("%s answered %d: %q", address, response.StatusCode, problem.Detail)
	}
	return body, err
}
