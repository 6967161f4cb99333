package app

import (
	"context"

	"github.com/purser-dev/purser/internal/converge"
	"github.com/spf13/pflag"
)

var secretsDomain = domain{
	name:  "secrets",
	setup: func(context.Context, converge.Env, Operator) error { return nil },
}

// SecretsOptions are the operator's settings for the secrets domain.
type SecretsOptions struct{}

// Bind adds the settings to the operator's flags.
func (o *SecretsOptions) Bind(*pflag.FlagSet) {}
