package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/purser-dev/purser/internal/version"
)

func newVersion() *cobra.Command {
	var output outputFlag
	command := &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  purser version -o json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if output.json() {
				return writeJSON(command.OutOrStdout(), map[string]string{"version": version.String(), "go": runtime.Version()})
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "purser %s (%s)\n", version.String(), runtime.Version())
			return err
		},
	}
	output.bind(command.Flags())
	return command
}
