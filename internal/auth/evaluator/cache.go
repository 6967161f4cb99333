package evaluator

import (
	"context"
	"crypto/sha256"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"
)

const (
	cacheBytes = 32 << 20
	// entryOverhead is about what the cache itself needs for one entry.
	entryOverhead = 256
)

// digest stands for a credential wherever one would be kept in memory.
type digest = [sha256.Size]byte

// digestOf copies a credential of the usual size to the stack, and not to the heap, to hash it.
func digestOf(credential string) digest {
	return sha256.Sum256(append(make([]byte, 0, 2048), credential...))
}

// Result is what a rule's cache keeps.
type Result struct {
	Value any
	// Refusal is a rule's "no", which is cached like its "yes". Outages and other errors never are.
	Refusal error
	Expires time.Time
	// Bytes is about the memory that Value takes.
	Bytes int
}

// Cache keeps Results until they expire, in bounded memory. Keys may hold credentials, so only their hashes are kept.
type Cache struct {
	entries *otter.Cache[digest, Result]
}

func newCache() *Cache {
	return &Cache{otter.Must(&otter.Options[digest, Result]{
		MaximumWeight: cacheBytes,
		Weigher:       func(_ digest, result Result) uint32 { return weight(result.Bytes) },
		ExpiryCalculator: otter.ExpiryWritingFunc(func(entry otter.Entry[digest, Result]) time.Duration {
			// To otter, a life that is not positive means no expiry.
			return max(time.Until(entry.Value.Expires), time.Nanosecond)
		}),
	})}
}

func weight(bytes int) uint32 { return uint32(min(bytes, cacheBytes) + entryOverhead) }

// Get returns a Result that has not expired.
func (c *Cache) Get(key []byte) (Result, bool) { return c.entries.GetIfPresent(sha256.Sum256(key)) }

// Load is Get, but computes a Result that is missing. Concurrent misses on one key share one call of compute.
func (c *Cache) Load(ctx context.Context, key []byte, compute func() (Result, error)) (Result, error) {
	loader := func(context.Context, digest) (Result, error) { return compute() }
	return c.entries.Get(ctx, sha256.Sum256(key), otter.LoaderFunc[digest, Result](loader))
}

func (c *Cache) forget(key []byte) { c.entries.Invalidate(sha256.Sum256(key)) }

var lastID atomic.Uint64

// NewID returns a number that tells one compiled thing from all others in a cache key.
func NewID() uint64 { return lastID.Add(1) }
