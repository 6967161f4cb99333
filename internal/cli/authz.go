package cli

import "github.com/spf13/cobra"

func addAuthCommands(func(group string, commands ...*cobra.Command)) {}
