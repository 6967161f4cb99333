package expr

import (
	"strings"
	"testing"
)

// A program is given only the functions that it calls, so each part of the language needs a case here.
func TestExpressions(t *testing.T) {
	const fails = "an error"
	for source, want := range map[string]string{
		`auth.identity.?name.orValue(auth.identity.missing)`:                             "Ada King",
		`auth.identity.?missing.orValue('none')`:                                         "none",
		`auth.identity.?missing.or(request.headers[?'x-v']).value()`:                     "1,2",
		`request.method == 'GET'`:                                                        "true",
		`request.method != 'GET'`:                                                        "false",
		`auth.identity.id != '9007199254740993'`:                                         "true",
		`request.method == 'GETS'`:                                                       "false",
		`request.method == ''`:                                                           "false",
		`type(request.method) == string && matches(request.method, request.method)`:      "true",
		`optional.of(auth.identity.groups).value()[0] in auth.identity.groups`:           "true",
		`auth.identity.roles[0] in auth.identity.roles && auth.identity.roles[0] != {}`:  "true",
		`'name' in auth.identity && !(1 in auth.identity) && type(auth.identity) == map`: "true",
		`optional.ofNonZeroValue(auth.identity).hasValue() && size(auth.identity) > 3`:   "true",
		`auth.identity.roles[0].map(key, key).size() == size(auth.identity.roles[0])`:    "true",
		`auth.identity.groups == null`:                                                   "false",
		`auth.identity.missing != 'a'`:                                                   fails,
		`has(auth.identity.name) == true`:                                                "true",
		`request.?body.hasValue()`:                                                       "false",
		`auth.identity.missing.?deeper.orValue('none')`:                                  fails,
		`auth.identity.roles.map(r, r.?level.orValue(0))`:                                "[0,0]",
		`auth.identity.?name.optMap(n, n.size()).orValue(0)`:                             "8",
		`auth.identity.roles.filter(r, r.on).map(r, r.name).join('+')`:                   "admin",
		`request.headers.exists(name, name == 'x-v') && 'host' in request.headers`:       "true",
		`has(request.query) && !has(request.referer) && size(request.headers) == 3`:      "true",
		`request.headers['x-missing']`:                                                   fails,
		`auth.identity.email.split('@')[1].upperAscii().replace('.COM', '')`:             "EXAMPLE",
		`'%s has %d'.format([auth.identity.name, size(auth.identity.groups)])`:           "Ada King has 2",
		`string(base64.decode(request.headers.authorization.substring(6)))`:              "ada:secret",
		`sets.intersects(auth.identity.groups, ['ops'])`:                                 "true",
		`request.url_path.matches('^/pets/[a-z ]+$') && request.method in ['GET']`:       "true",
		`auth.identity.id == 9007199254740993 && auth.identity.id != 9007199254740992`:   "true",
		`{'id': auth.identity.id, 'at': timestamp(0) + duration('1h')}`:                  `{"at":"1970-01-01T01:00:00Z","id":9007199254740993}`,
		`1 / (size(request.method) - 3)`:                                                 fails,
	} {
		expression, err := CompileExpression(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		got, err := TextOf(expression, document(t))
		if err != nil {
			got = fails
		}
		if got != want {
			t.Errorf("%s gave %q (%v), want %q", source, got, err, want)
		}
	}
}

func TestOnlyAPlainSearchOfAListRunsWithoutAMeter(t *testing.T) {
	for loop, metered := range map[string]bool{
		`exists(g, g == 'staff')`:                                   false,
		`all(g, g.name.startsWith('team-'))`:                        false,
		`exists(g, g in auth.identity.roles)`:                       true,
		`exists(g, g.exists(h, h in g))`:                            true,
		`exists(g, g.matches('^a+$'))`:                              true,
		`exists(g, g.split('') == [])`:                              true,
		`exists(g, g + g + g == g + g + g)`:                         true,
		`exists(g, '` + strings.Repeat("a", 200) + `'.contains(g))`: true,
		`filter(g, g == 'staff')`:                                   true,
	} {
		expression, err := CompileExpression("auth.identity.groups." + loop)
		if err != nil {
			t.Fatalf("%s: %v", loop, err)
		}
		if got := expression.metered != nil; got != metered {
			t.Errorf("%s: metered is %v, want %v", loop, got, metered)
		}
	}
}
