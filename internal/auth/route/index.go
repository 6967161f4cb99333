package route

import "strings"

// entry is one match of one placement under one hostname.
type entry struct {
	*Placement
	match    *match
	hostname string
	weight   int // Traefik's priority
	// path, without a trailing slash, and plainPrefix repeat the match's, which a plain request then need not fetch.
	path        string
	plainPrefix bool
}

// hostIndex finds the few entries that could match a request, however many routes a listener has. Its keys are
// exact hostnames, wildcards without their star, and "" for every host.
type hostIndex map[string]*pathIndex

// scanLimit is how many paths of a host are compared one by one, which for a few is quicker than a map.
const scanLimit = 8

type pathIndex struct {
	// scanned holds the patterns, and the first exact and prefix matches. byPath holds the rest.
	scanned []entry
	byPath  map[string][]entry
	longest int
	// first is where scanned starts out, beside the fields that lead to it.
	first [1]entry
}

// site holds a route's first placement and the index of its first hostname in one piece of memory. With thousands
// of routes in use, a request waits for every separate piece that it has to fetch.
type site struct {
	paths     pathIndex
	placement Placement
}

// add uses spare, if it is not nil, for the first hostname that is new. Texts has one copy of each path.
func (index hostIndex) add(p *Placement, spare *pathIndex, texts map[string]string) {
	for _, hostname := range p.Hostnames {
		key := strings.TrimPrefix(hostname, "*")
		paths := index[key]
		if paths == nil {
			if paths, spare = spare, nil; paths == nil {
				paths = &pathIndex{}
			}
			index[key], paths.scanned = paths, paths.first[:0]
		}
		for i := range p.Rule.matches {
			m := &p.Rule.matches[i]
			path := strings.TrimSuffix(m.path, "/")
			if _, known := texts[path]; !known {
				texts[path] = path
			}
			paths.add(entry{
				Placement: p, match: m, hostname: hostname, weight: traefikWeight(p, m), path: texts[path],
				plainPrefix: m.kind == pathPrefix && m.method == "" && len(m.headers)+len(m.queries) == 0,
			})
		}
	}
}

func (paths *pathIndex) add(e entry) {
	if e.match.pattern != nil || len(paths.scanned) < scanLimit {
		paths.scanned = append(paths.scanned, e)
		return
	}
	if paths.byPath == nil {
		paths.byPath = map[string][]entry{}
	}
	paths.byPath[e.path] = append(paths.byPath[e.path], e)
	paths.longest = max(paths.longest, len(e.path))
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
		for i := range paths.scanned {
			// A pattern's path is empty, so it is always a candidate.
			if rest, ok := strings.CutPrefix(path, paths.scanned[i].path); ok && (rest == "" || rest[0] == '/') {
				found = append(found, &paths.scanned[i])
			}
		}
	}
	return found
}

func appendEntries(found []*entry, entries []entry) []*entry {
	for i := range entries {
		found = append(found, &entries[i])
	}
	return found
}
