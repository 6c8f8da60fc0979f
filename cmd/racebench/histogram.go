package main

import (
	"fmt"
	"math"
	"sync/atomic"
	"time"
)

// Each bucket is 1% wider than the one before, from a microsecond to several minutes.
const (
	bucketGrowth = 1.01
	buckets      = 2000
)

var bucketsPerE = 1 / math.Log(bucketGrowth)

// histogram collects times from many goroutines.
type histogram struct{ counts [buckets]atomic.Int64 }

func (h *histogram) add(d time.Duration) {
	bucket := math.Ceil(math.Log(max(1, d.Seconds()*1e6)) * bucketsPerE)
	h.counts[min(int(bucket), buckets-1)].Add(1)
}

func (h *histogram) count() (n int64) {
	for i := range h.counts {
		n += h.counts[i].Load()
	}
	return n
}

// percentile returns milliseconds, rounded up to the edge of a bucket, or NaN if there are no times.
func (h *histogram) percentile(p float64) float64 {
	left := max(1, int64(math.Ceil(float64(h.count())*p/100)))
	for i := range h.counts {
		if left -= h.counts[i].Load(); left <= 0 {
			return math.Pow(bucketGrowth, float64(i)) / 1000
		}
	}
	return math.NaN()
}

func (h *histogram) String() string {
	return fmt.Sprintf("median %.2f ms, p99 %.1f ms, max %.1f ms, of %d", h.percentile(50), h.percentile(99), h.percentile(100), h.count())
}
