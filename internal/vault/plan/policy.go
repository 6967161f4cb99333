package plan

import (
	"fmt"
	"strconv"
	"strings"
)

// rule is one path of a Vault policy.
type rule struct {
	path         string
	capabilities string
}

// render writes rules as HCL. Paths are made of validated names, and are quoted all the same.
func render(rules []rule) string {
	var policy strings.Builder
	for _, r := range rules {
		capabilities := strings.Fields(r.capabilities)
		for i, capability := range capabilities {
			capabilities[i] = strconv.Quote(capability)
		}
		fmt.Fprintf(&policy, "path %q { capabilities = [%s] }\n", r.path, strings.Join(capabilities, ", "))
	}
	return policy.String()
}

// OperatorPolicy is the least Vault policy with which Purser works under prefix and on the adoptable mounts.
// It lets Purser manage transit keys, but not use or export them.
func OperatorPolicy(prefix string, adoptable ...string) string {
	rules := []rule{
		{"auth/token/lookup-self", "read"},
		{"auth/token/renew-self", "update"},
		{"sys/mounts/" + prefix + "/*", "read update delete"},
	}
	rules = append(rules, engineRules(prefix+"/+/+")...)
	if len(adoptable) > 0 {
		rules = append(rules, rule{"sys/mounts", "read"})
	}
	for _, pattern := range adoptable {
		mount := strings.NewReplacer("{namespace}", "+", "*", "+").Replace(pattern)
		rules = append(rules, rule{"sys/mounts/" + mount, "read delete"}, rule{"sys/mounts/" + mount + "/tune", "update"})
		rules = append(rules, engineRules(mount)...)
	}
	return render(rules)
}

func engineRules(mount string) []rule {
	return []rule{
		{mount + "/config", "read update"},
		{mount + "/config/keys", "read update"},
		{mount + "/keys/*", "read list update delete"},
		{mount + "/metadata/*", "list"},
	}
}
