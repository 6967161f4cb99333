package evaluator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/auth/apikey"
)

// maxNamed is how many Secrets a report names for one cause.
const maxNamed = 5

// MaxExpiringKeys is how many keys a policy's status lists.
const MaxExpiringKeys = 16

var errUnknownKey = refusef("no selected Secret holds this key")

// identify returns the identity of a key, and its end. A key that has ended has its identity too, for the log.
func (s *Secrets) identify(q *SecretQuery, key string, now time.Time) (identity any, expires time.Time, err error) {
	hash := keyHash{q.Namespace, digestOf(key)}
	s.mu.RLock()
	defer s.mu.RUnlock()
	err = errUnknownKey
	for _, holder := range s.byKey[hash] {
		if !q.Matches(holder.Namespace, holder.labels) {
			continue
		}
		found := holder.keys.All[slices.IndexFunc(holder.keys.All, func(k apikey.Key) bool { return k.Hash == hash.hash })]
		switch {
		case found.Works(now):
			return holder.identity, found.Expires, nil
		case holder.keys.Mistake != "":
			err = refusef("in the Secret %s, %s", holder, holder.keys.Mistake)
		case found.Replaced:
			err = refusef("the key has been replaced by a newer one in the Secret %s", holder)
		default:
			err = refusef("the key in the Secret %s has expired", holder)
		}
		identity = holder.identity
	}
	return identity, time.Time{}, cmp.Or(s.incomplete(q), err)
}

// keyReport is what the author of a policy should know about the keys that it selects.
type keyReport struct {
	warnings []string
	expiring []v1beta1.ExpiringKey
}

// keyReports remembers them by query, since many policies may select the same many keys.
type keyReports struct {
	mu sync.Mutex
	// version is that of the Secrets that the reports are about. Review raises it when time has changed them.
	version uint64
	byQuery map[string]keyReport
}

func (s *Secrets) reportOn(q *SecretQuery) keyReport {
	s.reports.mu.Lock()
	defer s.reports.mu.Unlock()
	s.mu.RLock()
	defer s.mu.RUnlock()
	if version := s.version.Load(); s.reports.byQuery == nil || version != s.reports.version {
		s.reports.version, s.reports.byQuery = version, map[string]keyReport{}
	}
	report, known := s.reports.byQuery[q.ID]
	if !known {
		report = s.survey(q, time.Now())
		report.warnings = append(report.warnings, s.sharedKeys(q)...)
		s.reports.byQuery[q.ID] = report
	}
	return report
}

// survey must be called with s.mu held.
func (s *Secrets) survey(q *SecretQuery, now time.Time) (report keyReport) {
	selected, working := 0, 0
	for namespace, holders := range s.keyHolders {
		if q.Namespace != "" && q.Namespace != namespace {
			continue
		}
		for _, holder := range holders {
			if !q.Matches(namespace, holder.labels) {
				continue
			}
			selected++
			if slices.ContainsFunc(holder.keys.All, func(k apikey.Key) bool { return k.Works(now) }) {
				working++
			}
			if holder.keys.Mistake != "" {
				report.warnings = append(report.warnings, fmt.Sprintf("in the Secret %s, %s", holder, holder.keys.Mistake))
			}
			if holder.keys.Expiring(now) {
				end := metav1.NewTime(holder.keys.Expires.Truncate(time.Second).UTC())
				report.expiring = append(report.expiring, v1beta1.ExpiringKey{Secret: holder.String(), Expires: end})
			}
		}
	}
	slices.Sort(report.warnings)
	report.warnings, report.expiring = report.warnings[:min(len(report.warnings), maxNamed)], soonestKeys(report.expiring)
	switch {
	case selected == 0:
		report.warnings = append(report.warnings, fmt.Sprintf("the selector %q matches no API key", q.Selector))
	case working == 0:
		report.warnings = append(report.warnings, fmt.Sprintf("the selector %q matches no API key that still works", q.Selector))
	}
	return report
}

func soonestKeys(keys []v1beta1.ExpiringKey) []v1beta1.ExpiringKey {
	slices.SortFunc(keys, func(a, b v1beta1.ExpiringKey) int {
		return cmp.Or(a.Expires.Compare(b.Expires.Time), cmp.Compare(a.Secret, b.Secret))
	})
	keys = slices.CompactFunc(keys, func(a, b v1beta1.ExpiringKey) bool { return a.Secret == b.Secret })
	return slices.Clone(keys[:min(len(keys), MaxExpiringKeys)])
}

// sharedKeys names the selected Secrets that have the same key. s.mu must be held.
func (s *Secrets) sharedKeys(q *SecretQuery) (warnings []string) {
	for hash := range s.shared {
		if hash.namespace != q.Namespace {
			continue
		}
		var names []string
		for _, holder := range s.byKey[hash] {
			if q.Matches(holder.Namespace, holder.labels) {
				names = append(names, holder.String())
			}
		}
		if len(names) > 1 {
			warnings = append(warnings, fmt.Sprintf("the Secrets %s hold the same key, and it counts as %s; give each its own",
				strings.Join(names[:min(len(names), maxNamed)], " and "), names[0]))
		}
	}
	return warnings
}

// ExpiringKeys returns the first few keys that a policy accepts and that end soon.
func (s *Secrets) ExpiringKeys(needs *Needs) (keys []v1beta1.ExpiringKey) {
	for _, q := range needs.Queries {
		if q.use == usesKeys {
			keys = append(keys, s.reportOn(q).expiring...)
		}
	}
	return soonestKeys(keys)
}

// nextChange is the first moment at which time alone changes a report, for one version of the Secrets. It is zero if there is none.
type nextChange struct {
	version uint64
	moment  time.Time
}

// Review reports whether a key has begun to expire, or has ended, between two times. Reports then say so. Calls must come one at a
// time, each from where the last one ended. It walks the keys only after they have changed.
func (s *Secrets) Review(from, to time.Time) (changed bool) {
	if version := s.version.Load(); s.next.version != version {
		s.next = nextChange{version, s.firstChangeAfter(from)}
	}
	if s.next.moment.IsZero() || s.next.moment.After(to) {
		return false
	}
	s.version.Add(1)
	return true
}

func (s *Secrets) firstChangeAfter(from time.Time) (first time.Time) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, holders := range s.keyHolders {
		for _, holder := range holders {
			// A key without an end has the zero time, which is after nothing.
			for _, moment := range [...]time.Time{holder.keys.Expires, holder.keys.Expires.Add(-apikey.Soon)} {
				if moment.After(from) && (first.IsZero() || moment.Before(first)) {
					first = moment
				}
			}
		}
	}
	return first
}
