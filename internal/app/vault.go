package app

import (
	"context"

	"github.com/purser-dev/purser/internal/converge"
)

var vaultDomain = domain{
	name:  "vault",
	setup: func(context.Context, converge.Env, Operator) error { return nil },
}
