package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/purser-dev/purser/internal/convert"
	"github.com/purser-dev/purser/internal/lint"
	"github.com/purser-dev/purser/internal/manifest"
)

type importCommand struct {
	files      []string
	cluster    clusterFlags
	everywhere bool
	output     choice
}

func newImport() *cobra.Command {
	i := importCommand{output: newChoice("yaml", "json")}
	command := &cobra.Command{
		Use:   "import [-f PATH]",
		Short: "Convert manifests of Kuadrant, Authorino, OCM, Heist, Acorn and OCS to Purser's",
		Long: `Convert other projects' manifests to Purser's, on standard output. Without -f they are read from the cluster,
which is not changed. Unrelated kinds pass through.

Whatever is left out or behaves differently is named on standard error. An object that cannot be converted safely
is refused: the rest still convert, and the exit status is 1.`,
		Example: "  purser import -f policies/ > purser.yaml\n  purser import -A | purser lint -f -",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return i.run(command) },
	}
	bindFiles(command, &i.files, "what to convert in place of the cluster's objects")
	i.cluster.bind(command.Flags())
	i.cluster.bindNamespace(command.Flags())
	bindAllNamespaces(command, &i.everywhere)
	command.Flags().VarP(&i.output, "output", "o", "output format")
	return command
}

func (i *importCommand) run(command *cobra.Command) (err error) {
	var documents, background []*manifest.Document
	if len(i.files) > 0 {
		documents, err = manifest.Read(i.files, command.InOrStdin())
	} else {
		documents, background, err = i.readCluster(command.Context())
	}
	if err != nil {
		return mistaken(err)
	}
	namespace := i.cluster.defaultNamespace()
	result := convert.All(documents, namespace, background...)
	if err := i.write(command.OutOrStdout(), result.Documents); err != nil {
		return err
	}
	refused := false
	for _, note := range result.Notes {
		label := "warning"
		if note.Refused {
			label, refused = "refused", true
		}
		command.PrintErrf("%s: %s\n", label, printable(note.Error.Error()))
	}
	// What has converted may still not work.
	for _, finding := range lint.Check(result.Documents, namespace) {
		command.PrintErrf("warning: %s\n", printable((&manifest.Error{File: finding.File, Line: finding.Line, Message: finding.Message}).Error()))
	}
	if len(documents) == 0 {
		command.PrintErrln("There is nothing to import.")
	}
	if refused {
		return answerNo{}
	}
	return nil
}

func (i *importCommand) write(out io.Writer, documents []*manifest.Document) error {
	if i.output.value == "json" {
		items := make([]json.RawMessage, len(documents))
		for n, d := range documents {
			items[n] = d.JSON
		}
		return writeJSON(out, map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
	}
	for _, d := range documents {
		text, err := yaml.JSONToYAML(d.JSON)
		if err != nil {
			return d.Errorf("", "%v", err)
		}
		if _, err := fmt.Fprintf(out, "---\n%s", text); err != nil {
			return err
		}
	}
	return nil
}

// readCluster also returns objects that are not converted, and say where the others' data is.
func (i *importCommand) readCluster(ctx context.Context) (documents, background []*manifest.Document, err error) {
	c, namespace, err := i.cluster.connect(ctx)
	if err != nil {
		return nil, nil, err
	}
	if i.everywhere {
		namespace = ""
	}
	for _, source := range convert.Sources() {
		mapping, err := c.RESTMapper().RESTMapping(source.GroupKind, source.Versions...)
		if meta.IsNoMatchError(err) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		found, err := listDocuments(ctx, c, mapping.GroupVersionKind, client.InNamespace(namespace))
		if err != nil {
			return nil, nil, err
		}
		documents = append(documents, found...)
	}
	has := func(kind string) bool {
		return slices.ContainsFunc(documents, func(d *manifest.Document) bool { return d.Kind == kind })
	}
	var secrets, classes []*manifest.Document
	var noSecrets, noClasses error
	if has("AppInstance") {
		secrets, noSecrets = listDocuments(ctx, c, schema.GroupVersionKind{Version: "v1", Kind: "Secret"}, client.InNamespace(namespace), client.HasLabels{convert.AcornAppLabel})
	}
	if has("ObjectBucketClaim") {
		classes, noClasses = listDocuments(ctx, c, schema.GroupVersionKind{Group: "storage.k8s.io", Version: "v1", Kind: "StorageClass"})
	}
	// Without the right to read these, the conversion says what it had to guess.
	return documents, append(secrets, classes...), errors.Join(slices.DeleteFunc([]error{noSecrets, noClasses}, apierrors.IsForbidden)...)
}

func listDocuments(ctx context.Context, c client.Reader, kind schema.GroupVersionKind, options ...client.ListOption) (documents []*manifest.Document, err error) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := c.List(ctx, list, options...); err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind.GroupKind(), err)
	}
	for _, item := range list.Items {
		item.SetManagedFields(nil)
		text, err := item.MarshalJSON()
		if err != nil {
			return nil, err
		}
		documents = append(documents, &manifest.Document{
			File: "namespace " + item.GetNamespace(), APIVersion: item.GetAPIVersion(), Kind: item.GetKind(), Namespace: item.GetNamespace(), Name: item.GetName(), JSON: text,
		})
	}
	return documents, nil
}
