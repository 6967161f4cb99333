package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/internal/secrets"
)

func newSecret() *cobra.Command {
	command := &cobra.Command{
		Use:     "secret",
		Short:   "Work with the entries of a SecretSet",
		Example: "  purser secret set shop payments",
	}
	command.AddCommand(newSecretSet())
	return command
}

func newSecretSet() *cobra.Command {
	var cluster clusterFlags
	var files []string
	command := &cobra.Command{
		Use:   "set SET NAME",
		Short: "Supply the value of a Credential",
		Long: "Supply the value of a Credential. On a terminal it asks for each key. Otherwise standard input is lines of KEY=VALUE " +
			"or, for an entry with one key, just the value. Values are never arguments, which other users and the shell's history would see.",
		Example: "  purser secret set shop payments -n shop\n  purser secret set shop payments -n shop --from-file apiKey=key.txt",
		Args:    cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			c, namespace, err := cluster.connect(ctx, "SecretSet")
			if err != nil {
				return err
			}
			credential, err := secrets.FindCredential(ctx, c, client.ObjectKey{Namespace: namespace, Name: args[0]}, args[1])
			if err != nil {
				return err
			}
			values, err := credentialValues(command, credential, files)
			if err != nil {
				return err
			}
			if err := credential.Set(ctx, c, values); err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "Entry %s of SecretSet %s/%s is set\n", args[1], namespace, args[0])
			return err
		},
	}
	cluster.bind(command.Flags())
	cluster.bindNamespace(command.Flags())
	command.Flags().StringArrayVar(&files, "from-file", nil, "KEY=PATH: take a key's value from a file, byte for byte")
	return command
}

func credentialValues(command *cobra.Command, credential *secrets.Credential, files []string) (map[string][]byte, error) {
	values := map[string][]byte{}
	for _, file := range files {
		key, path, ok := strings.Cut(file, "=")
		if !ok {
			return nil, errors.New("--from-file takes KEY=PATH")
		}
		var err error
		if values[key], err = os.ReadFile(path); err != nil {
			return nil, fmt.Errorf("--from-file: %w", err)
		}
	}
	if len(files) > 0 {
		return values, nil
	}
	if stdin, ok := command.InOrStdin().(*os.File); ok && term.IsTerminal(int(stdin.Fd())) {
		return promptForValues(command.Context(), int(stdin.Fd()), command.ErrOrStderr(), credential)
	}
	input, err := io.ReadAll(io.LimitReader(command.InOrStdin(), corev1.MaxSecretSize+1))
	if err != nil {
		return nil, fmt.Errorf("reading standard input: %w", err)
	} else if len(input) > corev1.MaxSecretSize {
		return nil, errors.New("standard input is larger than the 1 MiB that a Secret holds")
	}
	input = bytes.TrimSuffix(bytes.TrimSuffix(input, []byte("\n")), []byte("\r"))
	if len(credential.Keys) == 1 {
		key := credential.Keys[0]
		return map[string][]byte{key: bytes.TrimPrefix(input, []byte(key+"="))}, nil
	}
	for line := range bytes.SplitSeq(input, []byte("\n")) {
		key, value, ok := bytes.Cut(bytes.TrimSuffix(line, []byte("\r")), []byte("="))
		if !ok {
			return nil, fmt.Errorf("standard input must be lines of KEY=VALUE, for the keys %s", strings.Join(credential.Keys, ", "))
		}
		values[string(key)] = value
	}
	return values, nil
}

// promptForValues reads in the background, so that an interrupt ends the command and turns the echo back on.
func promptForValues(ctx context.Context, terminal int, prompts io.Writer, credential *secrets.Credential) (map[string][]byte, error) {
	before, err := term.GetState(terminal)
	if err != nil {
		return nil, err
	}
	if credential.Instructions != "" {
		fmt.Fprintln(prompts, credential.Instructions)
	}
	values, done := map[string][]byte{}, make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < len(credential.Keys) && err == nil; i++ {
			fmt.Fprintf(prompts, "%s: ", credential.Keys[i])
			values[credential.Keys[i]], err = term.ReadPassword(terminal)
			fmt.Fprintln(prompts)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return values, err
	case <-ctx.Done():
		return nil, errors.Join(errors.New("interrupted; nothing was changed"), term.Restore(terminal, before))
	}
}
