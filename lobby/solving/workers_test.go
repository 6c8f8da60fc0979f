package solving

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func oneWorker() *Workers { return NewWorkers(1, func(string, time.Duration) {}) }

func TestALongJobLetsOthersGoBetweenItsSearches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := oneWorker()
		var order []string
		var jobs sync.WaitGroup
		for _, player := range []string{"long", "ann", "bob"} {
			jobs.Go(func() {
				_ = w.run(t.Context(), player, "test", func(yield func()) {
					time.Sleep(time.Second)
					if order = append(order, player); player == "long" {
						yield()
						order = append(order, player)
					}
				})
			})
			synctest.Wait()
		}
		jobs.Wait()
		if want := []string{"long", "ann", "bob", "long"}; !slices.Equal(order, want) {
			t.Fatalf("got %v, want %v", order, want)
		}
	})
}

func TestWorkIsBoundedForEachPlayerAndInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := oneWorker()
		ctx, cancel := context.WithCancel(t.Context())
		run := func(player string, d time.Duration) error {
			return w.run(ctx, player, "test", func(func()) { time.Sleep(d) })
		}
		for range 9 {
			if err := run("greedy", 9*time.Second); err != nil {
				t.Fatal(err)
			}
		}
		if err := run("greedy", 0); !errors.Is(err, errUsedUp) {
			t.Errorf("after 81 s of solving without a break: %v", err)
		}
		time.Sleep(time.Minute)
		if err := run("greedy", 0); err != nil {
			t.Errorf("after a minute's rest: %v", err)
		}

		var jobs sync.WaitGroup
		for i := range maxJobs {
			jobs.Go(func() { _ = run(fmt.Sprint(i/maxJobsPerPlayer), time.Second) })
		}
		synctest.Wait()
		if fourth, more := run("0", 0), run("one more", 0); !errors.Is(fourth, errStillAtIt) || !errors.Is(more, errBusy) {
			t.Errorf("got %v and %v", fourth, more)
		}
		cancel()
		jobs.Wait()
	})
}

func TestIdleWorkGivesWayToAPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := oneWorker()
		go w.idle(t.Context(), "test", func(ctx context.Context) { <-ctx.Done() })
		synctest.Wait()
		err := w.run(t.Context(), "ann", "test", func(func()) {
			w.idle(t.Context(), "test", func(context.Context) { t.Error("idle work ran beside a player's") })
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
