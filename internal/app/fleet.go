package app

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/fleet"
)

var fleetDomain = domain{
	name:  "fleet",
	kinds: []string{"MemberCluster", "FleetPolicy", "PolicyBinding", "ReplicatedPolicy"},
	setup: func(ctx context.Context, env converge.Env, _ Operator) error { return fleet.Setup(ctx, env) },
}

// FleetOptions are the operator's settings for the fleet domain.
type FleetOptions struct{}

// Bind adds the settings to the operator's flags.
func (o *FleetOptions) Bind(*pflag.FlagSet) {}
