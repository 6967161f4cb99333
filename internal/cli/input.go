package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/purser-dev/purser/internal/convert"
	"github.com/purser-dev/purser/internal/manifest"
)

func bindFiles(command *cobra.Command, files *[]string, usage string) {
	command.Flags().StringArrayVarP(files, "filename", "f", nil, usage+": a file, a folder or -; may be repeated")
}

// mistaken makes a mistake in the input the answer "no". Not being able to read it stays "could not tell".
func mistaken(err error) error {
	if _, mistake := errors.AsType[*manifest.Error](err); mistake {
		return answerNo{err}
	}
	return err
}

// readConverted reads files and converts other projects' kinds in them. An object that is refused is an error.
func readConverted(command *cobra.Command, files []string, namespace string) ([]*manifest.Document, error) {
	documents, err := manifest.Read(files, command.InOrStdin())
	if err != nil {
		return nil, mistaken(err)
	}
	result := convert.All(documents, namespace)
	return result.Documents, mistaken(result.Refusals())
}

// defaultNamespace is for commands that can do without a cluster, and so without a kubeconfig.
func (f *clusterFlags) defaultNamespace() string {
	if namespace, _, err := f.loader().Namespace(); err == nil && namespace != "" {
		return namespace
	} else if f.namespace != "" {
		return f.namespace
	}
	return "default"
}
