package cli

import "github.com/spf13/cobra"

func newReconcile() *cobra.Command {
	return new(controlFlags).command(&cobra.Command{
		Use:     "reconcile KIND/NAME",
		Short:   "Have the operator check an object now",
		Long:    "Force a full pass over one of Purser's objects, and print its result. The exit status is 0 if the object is then Ready.",
		Example: "  purser reconcile transitkey/orders -n shop",
	}, func(command *cobra.Command, c *controlled) error { return c.request(command, nil, false) })
}
