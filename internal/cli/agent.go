package cli

import "github.com/spf13/cobra"

func addFleetCommands(func(group string, commands ...*cobra.Command)) {}
