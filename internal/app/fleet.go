package app

import (
	"context"

	"github.com/purser-dev/purser/internal/converge"
	"github.com/spf13/pflag"
)

var fleetDomain = domain{
	name:  "fleet",
	setup: func(context.Context, converge.Env, Operator) error { return nil },
}

// FleetOptions are the operator's settings for the fleet domain.
type FleetOptions struct{}

// Bind adds the settings to the operator's flags.
func (o *FleetOptions) Bind(*pflag.FlagSet) {}
