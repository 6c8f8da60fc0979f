// Package server is Spider Race's HTTP and WebSocket edge: routes, sign-in,
// limits, pages, and passing sockets on to the node that runs their lobby.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"sync"
	"time"

	"spiderrace/lobby/live"
	"spiderrace/lobby/solving"
	"spiderrace/sql"
)

// Config is how a server is set up. Store, Listener and Logger are required.
type Config struct {
	Store    *sql.Store
	Listener net.Listener
	Logger   *slog.Logger
	Version  string

	PublicURL      *url.URL       // nil builds links from each request's host
	NodeURL        *url.URL       // nil for a node that is alone
	TrustedProxies []netip.Prefix // nil believes no forwarding header
	Countdown      time.Duration  // zero shows the cards at once
	NoRateLimits   bool           // lifts the limits per player and per address, not the node's totals

	Metrics  net.Listener // nil serves /metrics on Listener, to this machine only
	Profiles net.Listener // nil serves no profiles

	Ready func() // if not nil, called once races can be hosted
}

type server struct {
	Config
	hub       *live.Hub
	deals     *solving.Pool
	limits    limits
	sockets   registry
	cluster   *cluster
	metrics   *metrics
	origins   *http.CrossOriginProtection
	pages     *pages
	dailyLock sync.Mutex

	// life ends when the server stops, and background work with it.
	life       context.Context
	background sync.WaitGroup
}

// Serve runs a server until ctx ends. It then finishes its commits, hands its
// lobbies back and tells clients to reconnect.
func Serve(ctx context.Context, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s, err := newServer(ctx, config)
	if err != nil {
		return err
	}
	servers := []*http.Server{s.listen(config.Listener, s.routes())}
	if config.Metrics != nil {
		servers = append(servers, s.listen(config.Metrics, s.metrics.handler()))
	}
	if config.Profiles != nil {
		servers = append(servers, s.listen(config.Profiles, profiles()))
	}

	err = s.run(ctx)

	stop()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second/2)
	defer cancel()
	for _, server := range servers {
		if server.Shutdown(grace) != nil {
			_ = server.Close() // whoever is cut off reconnects
		}
	}
	s.sockets.wait(grace)
	s.cluster.transport.CloseIdleConnections()
	s.background.Wait()
	return err
}

func newServer(ctx context.Context, config Config) (*server, error) {
	s := &server{Config: config, life: ctx, limits: newLimits(config.NoRateLimits), origins: http.NewCrossOriginProtection()}
	s.sockets.unlimited = config.NoRateLimits
	s.metrics = newMetrics(s)
	// Half the cores at most, so that the solver never has them all while moves wait.
	workers := solving.NewWorkers(max(1, runtime.GOMAXPROCS(0)/2), s.metrics.solved)
	s.deals = &solving.Pool{Shelf: config.Store, Workers: workers, Logger: config.Logger}
	hub := live.Config{
		Log: config.Store, Leases: config.Store, Deals: s.deals,
		Logger: config.Logger, Monitor: s.metrics, Countdown: config.Countdown,
	}
	if config.NodeURL != nil {
		hub.NodeURL = config.NodeURL.String()
	}
	s.hub = live.NewHub(hub)

	secret, err := config.Store.ClusterSecret(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the nodes' key: %w", err)
	}
	s.cluster = newCluster(secret, config.Logger)
	if config.PublicURL != nil {
		if err := s.origins.AddTrustedOrigin(config.PublicURL.String()); err != nil {
			return nil, fmt.Errorf("--public-url: %w", err)
		}
	}
	s.pages, err = loadPages()
	return s, err
}

func (s *server) run(ctx context.Context) error {
	// Before the lease: a node with another's address would replace that node.
	if s.NodeURL != nil {
		if err := s.cluster.checkOwnURL(ctx, s.NodeURL.String()); err != nil {
			return err
		}
	}
	if err := s.hub.TakeLease(ctx); err != nil {
		return fmt.Errorf("registering with the database: %w", err)
	}
	s.background.Go(func() { s.deals.Run(ctx) })
	s.startChores()
	if s.Ready != nil {
		s.Ready()
	}
	return s.hub.Run(ctx)
}

func (s *server) listen(listener net.Listener, handler http.Handler) *http.Server {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
	}
	s.background.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.Logger.Error("no longer listening", "address", listener.Addr(), "error", err)
		}
	})
	return server
}
