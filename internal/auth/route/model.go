package route

import (
	"cmp"
	"slices"
	"strings"
)

const traefikController = "traefik.io/gateway-controller"

// truth is whether a gateway matches: maybe, where gateways differ or Purser cannot see what they see.
type truth uint8

const (
	no truth = iota
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// either is the truth when a gateway could have reached a or b.
func either(a, b truth) truth {
	if a == b {
		return a
	}
	return maybe
}

// model is one way of choosing a rule.
type model struct {
	// rank is positive if a wins over b, and 0 if either may.
	rank func(a, b *entry) int
	// isolated gateways look only at the routes of the listener with the most specific hostname.
	isolated bool
	regex    regexReading
	repeats  repeatReading
	// traefik marks the model of Traefik's own router.
	traefik bool
}

type regexReading uint8

const (
	regexWhole regexReading = iota
	regexAnywhere
	regexUnknown
)

// repeatReading is which value of a repeated header or query parameter counts.
type repeatReading uint8

const (
	repeatFirst repeatReading = iota
	repeatAny
	repeatUnknown
)

// modelsOf returns the ways in which a controller may choose. Where the real one is known, it is first.
func modelsOf(controller string) []model {
	switch controller {
	case traefikController:
		// Releases differ in whether they isolate listeners.
		return []model{
			{rank: byWeight, regex: regexAnywhere, repeats: repeatAny, traefik: true},
			{rank: byWeight, regex: regexAnywhere, repeats: repeatAny, traefik: true, isolated: true},
			{rank: bySpec(regexByLength), isolated: true},
		}
	case "gateway.envoyproxy.io/gatewayclass-controller":
		return openModels(regexWhole, regexFirst)
	case "istio.io/gateway-controller":
		return openModels(regexWhole, regexFirst, regexLast)
	default:
		return openModels(regexUnknown, regexFirst, regexLast)
	}
}

// openModels follow Gateway API, and allow for every choice that it leaves to the implementation.
func openModels(regex regexReading, orders ...regexOrder) []model {
	var models []model
	for _, order := range orders {
		for _, isolated := range []bool{true, false} {
			models = append(models, model{rank: bySpec(order), isolated: isolated, regex: regex, repeats: repeatUnknown})
		}
	}
	return models
}

// regexOrder is where a regular expression ranks among prefixes, which Gateway API leaves open.
type regexOrder uint8

const (
	regexFirst regexOrder = iota
	regexLast
	regexByLength
)

// bySpec ranks as Gateway API does.
func bySpec(order regexOrder) func(a, b *entry) int {
	return func(a, b *entry) int {
		if c := compareHostnames(a.hostname, b.hostname); c != 0 {
			return c
		}
		x, y := a.match, b.match
		twoExpressions := x.kind == pathRegex && y.kind == pathRegex && x.written != y.written
		if a.Route.Kind != b.Route.Kind || twoExpressions && order != regexByLength {
			return 0
		}
		return cmp.Or(
			pathRank(x, order)-pathRank(y, order),
			x.serviceLength-y.serviceLength,
			x.methodLength-y.methodLength,
			min(len(x.method), 1)-min(len(y.method), 1),
			len(x.headers)-len(y.headers),
			len(x.queries)-len(y.queries),
			b.Route.created.Compare(a.Route.created),
			b.Route.Compare(a.Route.Ref),
			b.Rule.Index-a.Rule.Index,
		)
	}
}

func pathRank(m *match, order regexOrder) int {
	const exact = 1 << 20
	switch {
	case m.kind == pathExact:
		return exact
	case m.kind == pathPrefix, m.kind == pathRegex && order == regexByLength:
		return len(m.written)
	case m.kind == pathRegex && order == regexFirst:
		return exact - 1
	case m.kind == pathRegex:
		return 0
	default:
		return 1 // a gRPC method ranks like the catch-all, and then by its own lengths
	}
}

func byWeight(a, b *entry) int { return a.weight - b.weight }

// traefikWeight is the one number into which Traefik adds host, path, method, headers and rule order. That is why
// a wildcard host with a longer path can beat an exact host. A test holds it against the real program.
func traefikWeight(p *Placement, m *match) int {
	weight := 0
	for _, hostname := range p.Hostnames {
		weight = max(weight, len(hostname))
	}
	if p.Route.Kind == KindGRPCRoute {
		return weight + traefikRuleLength(m)
	}
	switch {
	case m.kind == pathExact:
		weight += 100000
	case m.kind == pathPrefix && m.written == "/":
		weight++
	default:
		weight += 10000 + 100*len(m.written)
	}
	return weight + 1000*min(len(m.method), 1) + 100*len(m.headers) + 10*len(m.queries) + len(p.Route.Rules) - p.Rule.Index
}

// traefikRuleLength is the length of the rule that Traefik writes for a gRPC match, which it uses as the priority.
func traefikRuleLength(m *match) int {
	quoted := func(text string) int { return len(text) + 2 + strings.Count(text, `\`) + strings.Count(text, `"`) }
	length := len("PathRegexp()") + quoted(m.written)
	for _, h := range m.headers {
		length += len(" && Header(,)") + quoted(h.name) + quoted(h.value)
		if h.pattern != nil {
			length += len("Regexp")
		}
	}
	return length
}

// matches says whether an entry that the index found for this host and path matches the request.
func (m *model) matches(e *entry, r *Request, path string) truth {
	if e.match.method != "" && e.match.method != r.Method {
		return no
	}
	result := min(m.matchesPath(e.match, r, path), m.matchesHost(e, r))
	for i := 0; i < len(e.match.headers) && result != no; i++ {
		result = min(result, m.matchesHeader(&e.match.headers[i], r))
	}
	for i := 0; i < len(e.match.queries) && result != no; i++ {
		result = min(result, m.matchesQuery(&e.match.queries[i], r))
	}
	if m.traefik && e.mayBeDropped {
		return min(result, maybe)
	}
	return result
}

// matchesHost allows for hosts that a gateway may not recognise, and sends to a route without hostnames.
func (m *model) matchesHost(e *entry, r *Request) truth {
	if e.hostname == "" || !r.trailingDot && !r.oddHost {
		return yes
	}
	if e.hostname[0] == '*' || m.repeats == repeatUnknown {
		return maybe
	}
	return yes
}

func (m *model) matchesPath(rule *match, r *Request, path string) truth {
	if rule.pattern != nil {
		result := m.matchesPattern(rule.pattern, path)
		if !m.traefik && path == r.path && path != r.RawPath {
			result = either(result, m.matchesPattern(rule.pattern, r.RawPath))
		}
		return result
	}
	if rule.kind == pathExact && path != rule.path {
		return no
	}
	// Traefik compares a decoded path with the rule as written, and the others compare both undecoded.
	if strings.Contains(rule.written, "%") && (m.traefik || !strings.HasPrefix(r.RawPath, strings.TrimSuffix(rule.written, "/"))) {
		return maybe
	}
	return yes
}

func (m *model) matchesPattern(p *pattern, text string) truth {
	switch {
	case p.anywhere == nil:
		return no
	case m.regex == regexWhole:
		return truthOf(p.whole.MatchString(text))
	case m.regex == regexAnywhere:
		return truthOf(p.anywhere.MatchString(text))
	default:
		return either(truthOf(p.whole.MatchString(text)), truthOf(p.anywhere.MatchString(text)))
	}
}

// unseenHeaders are dropped or rewritten between a gateway's router and its auth server.
var unseenHeaders = []string{
	"Connection", "Content-Length", "Host", "Keep-Alive", "Te", "Trailer", "Trailers", "Transfer-Encoding", "Upgrade",
	"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Method", "X-Forwarded-Port", "X-Forwarded-Proto",
	"X-Forwarded-Server", "X-Forwarded-Uri", "X-Real-Ip",
}

func (m *model) matchesHeader(f *field, r *Request) truth {
	if slices.Contains(unseenHeaders, f.name) {
		return maybe
	}
	values := r.Header[f.name]
	result := m.matchesValues(f, values)
	if m.repeats == repeatUnknown && len(values) > 1 {
		return either(result, m.matchesValue(f, strings.Join(values, ",")))
	}
	return result
}

func (m *model) matchesQuery(f *field, r *Request) truth {
	result := m.matchesValues(f, r.Query(f.name))
	if m.repeats != repeatUnknown {
		return result
	}
	if strings.Contains(r.RawQuery, ";") {
		return maybe
	}
	return either(result, m.matchesValues(f, r.undecodedQuery(f.name)))
}

func (m *model) matchesValues(f *field, values []string) truth {
	if len(values) == 0 {
		return no
	}
	result := m.matchesValue(f, values[0])
	for _, value := range values[1:] {
		switch m.repeats {
		case repeatAny:
			result = max(result, m.matchesValue(f, value))
		case repeatUnknown:
			result = either(result, m.matchesValue(f, value))
		case repeatFirst:
		}
	}
	return result
}

func (m *model) matchesValue(f *field, value string) truth {
	if f.pattern != nil {
		return m.matchesPattern(f.pattern, value)
	}
	return truthOf(value == f.value)
}
