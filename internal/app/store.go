package app

import (
	"context"

	"github.com/purser-dev/purser/internal/converge"
	"github.com/spf13/pflag"
)

var storeDomain = domain{
	name:  "store",
	setup: func(context.Context, converge.Env, Operator) error { return nil },
}

// StoreOptions are the operator's settings for the store domain.
type StoreOptions struct{}

// Bind adds the settings to the operator's flags.
func (o *StoreOptions) Bind(*pflag.FlagSet) {}
