package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"time"

	"spiderrace/server"
	"spiderrace/sql"
)

type serveCmd struct {
	Listen   listenAddress `embed:""`
	Database database      `embed:""`

	PublicURL      string        `env:"SPIDERRACE_PUBLIC_URL" placeholder:"URL" help:"The address that players use, for invite links, origins and cookies behind a proxy."`
	NodeURL        string        `env:"SPIDERRACE_NODE_URL" placeholder:"URL" help:"Where other nodes reach this one. A single node needs none."`
	TrustedProxies []string      `env:"SPIDERRACE_TRUSTED_PROXIES" placeholder:"CIDR" help:"Proxies whose X-Forwarded-For and X-Forwarded-Proto are believed."`
	Countdown      time.Duration `env:"SPIDERRACE_COUNTDOWN" default:"3s" help:"From the host's start to the first cards."`
	NoRateLimits   bool          `env:"SPIDERRACE_NO_RATE_LIMITS" help:"Lift the limits per player and per address, for load tests."`
	MetricsAddr    string        `env:"SPIDERRACE_METRICS_ADDR" placeholder:"ADDR" help:"Serve /metrics here. Without it, only this machine can read them."`
	PprofAddr      string        `env:"SPIDERRACE_PPROF_ADDR" placeholder:"ADDR" help:"Serve Go's profiles here."`
	LogFormat      string        `env:"SPIDERRACE_LOG_FORMAT" enum:"text,json" default:"text" help:"text or json."`
}

const (
	maxCountdown = time.Minute
	// Go's default lets garbage grow to the size of all sockets, games and stacks together.
	gcPercent = 50
)

func (c *serveCmd) Run(ctx context.Context) error {
	config, err := c.config()
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// The ports first: a taken one should not cost starting Postgres.
	for _, port := range []struct {
		flag, address string
		listener      *net.Listener
	}{
		{"--addr", c.Listen.address(), &config.Listener},
		{"--metrics-addr", c.MetricsAddr, &config.Metrics},
		{"--pprof-addr", c.PprofAddr, &config.Profiles},
	} {
		if port.address == "" {
			continue
		}
		if *port.listener, err = listen(ctx, port.flag, port.address); err != nil {
			return err
		}
	}
	config.Ready = func() { announce(config) }
	err = c.Database.own(ctx, config.Logger, withStore(ctx, func(store *sql.Store) error {
		config.Store = store
		return server.Serve(ctx, config)
	}))
	if errors.Is(err, context.Canceled) { // Ctrl-C before it was ready
		return nil
	}
	return err
}

func (c *serveCmd) config() (server.Config, error) {
	config := server.Config{Version: currentVersion(), Countdown: c.Countdown, NoRateLimits: c.NoRateLimits}
	config.Logger = slog.New(slog.NewTextHandler(os.Stderr, nil))
	if c.LogFormat == "json" {
		config.Logger = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	if c.Countdown < 0 || c.Countdown > maxCountdown {
		return config, fmt.Errorf("--countdown must be 0s to %s, not %s", maxCountdown, c.Countdown)
	}
	var errPublic, errNode, errProxies error
	config.PublicURL, errPublic = parseOrigin("--public-url", c.PublicURL)
	config.NodeURL, errNode = parseOrigin("--node-url", c.NodeURL)
	config.TrustedProxies, errProxies = parseProxies(c.TrustedProxies)
	return config, cmp.Or(errPublic, errNode, errProxies)
}

func announce(config server.Config) {
	fmt.Println("Spider Race is running. Ctrl-C stops it.")
	fmt.Println("  On this machine: ", localURL(config.Listener.Addr().String()))
	for _, url := range server.LANURLs(config.Listener.Addr()) {
		fmt.Println("  On your network: ", url)
	}
	if config.PublicURL != nil {
		fmt.Println("  For everyone:    ", config.PublicURL)
	}
}
