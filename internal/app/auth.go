package app

import (
	"context"

	"github.com/purser-dev/purser/internal/converge"
	"github.com/spf13/pflag"
)

var authDomain = domain{
	name:  "auth",
	setup: func(context.Context, converge.Env, Operator) error { return nil },
}

// AuthOptions are the operator's settings for the auth domain.
type AuthOptions struct{}

// Bind adds the settings to the operator's flags.
func (o *AuthOptions) Bind(*pflag.FlagSet) {}
