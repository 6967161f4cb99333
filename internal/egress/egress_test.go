package egress

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
)

// These tests judge addresses and dial none.
func TestCheck(t *testing.T) {
	for _, c := range []struct {
		allow, deny string
		refused     string
		allowed     string
	}{
		{
			refused: "127.0.0.1 127.9.9.9 ::1 0.0.0.0 0.1.2.3 :: ::ffff:127.0.0.1 169.254.0.1 ::ffff:169.254.0.1 fe80::1 fe80::1%eth0 64:ff9b::7f00:1",
			allowed: "192.0.2.1 10.0.0.1 2001:db8::1 64:ff9b::c000:201",
		},
		{allow: "127.0.0.0/8, ::1", refused: "169.254.0.1 0.0.0.0", allowed: "127.0.0.1 ::1 ::ffff:127.0.0.1"},
		{deny: "10.0.0.0/8", allow: "10.1.0.0/16", refused: "10.2.0.1 ::ffff:10.2.0.1", allowed: "10.1.0.1 192.0.2.1"},
		{allow: "127.0.0.0/8", deny: "127.0.0.2", refused: "127.0.0.2", allowed: "127.0.0.1"},
		{allow: "10.0.0.0/8", deny: "10.0.0.0/8", refused: "10.0.0.1"},
	} {
		var policy Policy
		if err := errors.Join(policy.Allow.Set(c.allow), policy.Deny.Set(c.deny)); err != nil {
			t.Fatal(err)
		}
		for want, addresses := range map[bool]string{true: c.refused, false: c.allowed} {
			for address := range strings.FieldsSeq(addresses) {
				err := policy.control("tcp", netip.AddrPortFrom(netip.MustParseAddr(address), 80).String(), nil)
				if _, refused := errors.AsType[*RefusedError](err); refused != want {
					t.Errorf("allow %q, deny %q: %s gives %v", c.allow, c.deny, address, err)
				}
			}
		}
	}
}

func TestBadRangeIsNamed(t *testing.T) {
	if err := new(Ranges).Set("10.0.0.0/8,example.com"); err == nil || !strings.Contains(err.Error(), `"example.com"`) {
		t.Errorf("got %v", err)
	}
}
