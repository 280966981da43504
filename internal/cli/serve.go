package cli

import (
	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api/protocol"
)

func (a *app) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Answer JSON requests, one a line, for a program in any language",
		Long: `Read one JSON request a line on standard input, and write one answer a line, until the
input ends. A bad line gets an error, and the next is served. The manual's page on the
protocol lists the calls.`,
		Example: `  echo '{"id": 1, "call": "check", "map": {"text": "#..#"}, "rules": [{"rule": "walk"}]}' | quarry serve`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.protectStreams(nil); err != nil {
				return err
			}
			server := protocol.Server{Release: versionOf()}
			return server.Serve(cmd.Context(), a.stdin, a.stdout)
		},
	}
}
