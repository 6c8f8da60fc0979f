package server

import (
	"context"
	"time"
)

func (s *server) startChores() {
	changes := changeWatcher{server: s, since: time.Now().Add(-time.Minute)}
	s.every(time.Second, "following changes to players", changes.poll)
	s.every(time.Minute, "dealing the day", s.dealToday)
	s.every(10*time.Second, "sweeping", s.Store.Sweep)
	if s.NodeURL != nil {
		s.every(time.Second, "watching other nodes", func(ctx context.Context) error {
			urls, err := s.Store.NodeURLs(ctx)
			if err == nil {
				s.cluster.review(ctx, urls)
			}
			return err
		})
	}
}

func (s *server) every(interval time.Duration, name string, chore func(context.Context) error) {
	s.background.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-s.life.Done():
				return
			case <-ticker.C:
			}
			ctx, cancel := context.WithTimeout(s.life, requestTimeout)
			if err := chore(ctx); err != nil && s.life.Err() == nil && s.hub.Ready() {
				s.Logger.Warn(name+" failed", "error", err)
			}
			cancel()
		}
	})
}
