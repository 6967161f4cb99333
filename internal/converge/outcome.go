package converge

import (
	"errors"
	"fmt"
	"time"

	"github.com/purser-dev/purser/api/v1beta1"
)

// outcome is a row of the status table. Its text is a metric label.
type outcome string

const (
	done      outcome = "done"
	waiting   outcome = "waiting"
	stalled   outcome = "stalled"
	failed    outcome = "error"
	conflict  outcome = "conflict"
	suspended outcome = "suspended"
)

// Problem is an error that names the reason for the Ready condition and says how to retry.
// It may be wrapped; the message is then that of the outermost error.
type Problem struct {
	outcome outcome
	reason  string
	err     error
	event   string
	after   time.Duration
}

// Waiting says that something else has to happen first. The next pass comes when that thing changes, so the
// caller must watch it, or else add RetryAfter.
func Waiting(reason, format string, args ...any) *Problem {
	return &Problem{outcome: waiting, reason: reason, err: fmt.Errorf(format, args...)}
}

// Stalled says that a person has to act. The message should say how.
func Stalled(reason, format string, args ...any) *Problem {
	return &Problem{outcome: stalled, reason: reason, err: fmt.Errorf(format, args...)}
}

// Failed is retried with back-off like any other error, but has a better reason than ReconciliationError.
func Failed(reason, format string, args ...any) *Problem {
	return &Problem{outcome: failed, reason: reason, err: fmt.Errorf(format, args...)}
}

// WithEvent names the Warning event for this problem. Without it the event has the problem's reason, and
// Waiting raises none.
func (p *Problem) WithEvent(reason string) *Problem {
	c := *p
	c.event = reason
	return &c
}

// RetryAfter asks for another pass after d, for causes that no watch reports.
func (p *Problem) RetryAfter(d time.Duration) *Problem {
	c := *p
	c.after = d
	return &c
}

func (p *Problem) Error() string { return p.err.Error() }
func (p *Problem) Unwrap() error { return p.err }

// ReasonOf returns the reason that the Ready condition gets for a non-nil err.
func ReasonOf(err error) string { return classify(err).reason }

// IsStalled reports whether err needs a person.
func IsStalled(err error) bool { return err != nil && classify(err).outcome == stalled }

// IsWaiting reports whether err only waits for something else.
func IsWaiting(err error) bool { return err != nil && classify(err).outcome == waiting }

func classify(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	return &Problem{outcome: failed, reason: v1beta1.ReasonReconciliationError, err: err}
}
