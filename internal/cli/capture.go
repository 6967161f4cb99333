package cli

import (
	"errors"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/internal/secrets"
	"github.com/purser-dev/purser/internal/secrets/plan"
)

func newCapture() *cobra.Command {
	var cluster clusterFlags
	var secret, file string
	command := &cobra.Command{
		Use:     "capture",
		Short:   "Store the output of a SecretSet's Job",
		Long:    "Store the output of a SecretSet's Job. The operator adds this command to the Job's pod as its last container.",
		Example: "  purser capture --namespace shop --secret shop-seed-3f2a9c01d4",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if secret == "" {
				return errors.New("--secret is required: it names the Secret that the operator has made for this Job")
			}
			c, namespace, err := cluster.connect(command.Context())
			if err != nil {
				return err
			}
			return secrets.Capture(command.Context(), c, client.ObjectKey{Namespace: namespace, Name: secret}, file)
		},
	}
	flags := command.Flags()
	cluster.bind(flags)
	cluster.bindNamespace(flags)
	flags.StringVar(&secret, "secret", "", "the Secret to write")
	flags.StringVar(&file, "file", plan.OutputFile, "the file to store")
	return command
}
