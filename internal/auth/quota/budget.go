package quota

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/purser-dev/purser/internal/auth/route"
)

// The limits of one request under one effective policy.
const (
	RequestBytes = 32 << 20
	requestTime  = 2 * time.Second
	// freeBytes are not taken from the policy's Memory, which spares an ordinary request the Ledger's lock.
	freeBytes = 64 << 10
)

// The errors of a request that needs too much by itself.
var (
	ErrRequestBytes = fmt.Errorf("the rules need more than the limit of %d MiB for one request; simplify them", RequestBytes>>20)
	errRequestTime  = fmt.Errorf("the expressions take more than the limit of %s for one request; simplify them", requestTime)
)

// Budget is what one request has used. It is safe for concurrent use. A nil Budget counts nothing.
type Budget struct {
	Ledger *Ledger
	// Policy is the one whose limits the request draws on.
	Policy route.Ref

	bytes, taken, nanoseconds atomic.Int64
}

// Spend counts memory that the request holds until Close.
func (b *Budget) Spend(bytes int) error {
	if b == nil {
		return nil
	}
	total := int(b.bytes.Add(int64(bytes)))
	if total > RequestBytes {
		return ErrRequestBytes
	}
	if total <= freeBytes {
		return nil
	}
	err := b.Ledger.Take(Memory, Holder{Policy: b.Policy}, bytes)
	if err == nil {
		b.taken.Add(int64(bytes))
	}
	return err
}

// Spent is the memory that has been counted.
func (b *Budget) Spent() int { return int(b.bytes.Load()) }

// Close gives the request's memory back to its policy.
func (b *Budget) Close() {
	if taken := b.taken.Swap(0); taken > 0 {
		b.Ledger.Give(Memory, Holder{Policy: b.Policy}, int(taken))
	}
}

// epoch is what turns are timed from. time.Since reads one clock, and time.Now reads two.
var epoch = time.Now()

// Turn times the evaluation of one expression. The zero Turn does nothing.
type Turn struct {
	budget  *Budget
	started time.Duration
	pass    Pass
}

// Begin starts a Turn, unless the request has used up its time. A costly one first waits at the gate Evaluations.
func (b *Budget) Begin(ctx context.Context, costly bool) (turn Turn, err error) {
	if b == nil {
		return Turn{}, nil
	}
	if time.Duration(b.nanoseconds.Load()) > requestTime {
		return Turn{}, errRequestTime
	}
	if costly {
		if turn.pass, err = b.Ledger.Enter(ctx, Evaluations, b.Policy); err != nil {
			return Turn{}, err
		}
	}
	turn.budget, turn.started = b, time.Since(epoch)
	return turn, nil
}

// End ends the Turn. A second call does nothing.
func (t *Turn) End() {
	if t.budget != nil {
		t.budget.nanoseconds.Add(int64(time.Since(epoch) - t.started))
		t.pass.Leave()
		t.budget = nil
	}
}
