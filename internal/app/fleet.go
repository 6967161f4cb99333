package app

import (
	"context"

	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/fleet"
)

var fleetDomain = domain{
	name:  "fleet",
	kinds: []string{"MemberCluster", "FleetPolicy", "PolicyBinding", "ReplicatedPolicy"},
	setup: func(ctx context.Context, env converge.Env, _ Operator) error { return fleet.Setup(ctx, env) },
}
