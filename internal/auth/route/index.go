package route

import "strings"

// entry is one match of one placement under one hostname.
type entry struct {
	*Placement
	match    *match
	hostname string
	weight   int // Traefik's priority
}

// hostIndex finds the few entries that could match a request, however many routes a listener has. Its keys are
// exact hostnames, wildcards without their star, and "" for every host.
type hostIndex map[string]*pathIndex

type pathIndex struct {
	// byPath holds exact and prefix matches, without a trailing slash.
	byPath   map[string][]entry
	longest  int
	patterns []entry
}

func (index hostIndex) add(p *Placement) {
	for _, hostname := range p.Hostnames {
		key := strings.TrimPrefix(hostname, "*")
		paths := index[key]
		if paths == nil {
			paths = &pathIndex{byPath: map[string][]entry{}}
			index[key] = paths
		}
		for i := range p.Rule.matches {
			m := &p.Rule.matches[i]
			e := entry{Placement: p, match: m, hostname: hostname, weight: traefikWeight(p, m)}
			if m.pattern != nil {
				paths.patterns = append(paths.patterns, e)
				continue
			}
			path := strings.TrimSuffix(m.path, "/")
			paths.byPath[path] = append(paths.byPath[path], e)
			paths.longest = max(paths.longest, len(path))
		}
	}
}

// covering appends the indexes of the hostnames that cover a host.
func (index hostIndex) covering(host string, found []*pathIndex) []*pathIndex {
	for i := 0; i <= len(host); i++ {
		if i == 0 || i == len(host) || host[i] == '.' {
			if paths := index[host[i:]]; paths != nil {
				found = append(found, paths)
			}
		}
	}
	return found
}

// candidates appends every entry whose host and path may match.
func (index hostIndex) candidates(host, path string, found []*entry) []*entry {
	var buffer [4]*pathIndex
	for _, paths := range index.covering(host, buffer[:0]) {
		for i := 0; i <= min(len(path), paths.longest); i++ {
			if i == len(path) || path[i] == '/' {
				found = appendEntries(found, paths.byPath[path[:i]])
			}
		}
		found = appendEntries(found, paths.patterns)
	}
	return found
}

func appendEntries(found []*entry, entries []entry) []*entry {
	for i := range entries {
		found = append(found, &entries[i])
	}
	return found
}
