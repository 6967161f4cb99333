package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/purser-dev/purser/internal/auth/compile"
	"github.com/purser-dev/purser/internal/auth/eval"
	"github.com/purser-dev/purser/internal/auth/route"
)

// routeRow is one rule on one listener, or the hosts of one AuthConfig.
type routeRow struct {
	// State is unprotected, closed or protected.
	State     string   `json:"state"`
	Route     string   `json:"route"`
	Rule      string   `json:"rule,omitempty"`
	Gateway   string   `json:"gateway,omitempty"`
	Listener  string   `json:"listener,omitempty"`
	Hostnames []string `json:"hostnames"`
	Matches   []string `json:"matches,omitempty"`
	Policies  []string `json:"policies"`
	// Parts says where each key of the effective policy came from.
	Parts []routePart `json:"parts,omitempty"`
	// Problem says why the rule is closed.
	Problem string `json:"problem,omitempty"`
	// Overlaps are rules with another policy that the gateway could confuse this one with.
	Overlaps []string `json:"overlaps,omitempty"`
}

type routePart struct {
	Name   string `json:"name"`
	Policy string `json:"policy"`
}

func newRoutes() *cobra.Command {
	var input authInput
	var output outputFlag
	var everywhere bool
	command := &cobra.Command{
		Use:     "routes",
		Short:   "List every route rule with its effective auth policy, unprotected rules first",
		Example: "  purser routes -A\n  purser routes -f shop/ -o json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			table, err := input.table(command)
			if err != nil {
				return err
			}
			everywhere = everywhere || input.client == nil && input.cluster.namespace == ""
			shown := func(ref route.Ref) bool { return everywhere || ref.Namespace == input.namespace }
			input.warn(command, table, shown)
			rows := routeRows(table, shown)
			switch {
			case output.json():
				return writeJSON(command.OutOrStdout(), rows)
			case len(rows) > 0:
				return printRoutes(command.OutOrStdout(), rows)
			case everywhere:
				command.PrintErrln("No route is attached to a Gateway.")
			default:
				command.PrintErrf("No route in the namespace %s is attached to a Gateway; -A shows all namespaces.\n", input.namespace)
			}
			return nil
		},
	}
	input.bind(command)
	output.bind(command.Flags())
	command.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "show the routes of all namespaces")
	return command
}

func routeRows(table *compile.Table, shown func(route.Ref) bool) []routeRow {
	rows, overlaps := []routeRow{}, table.Overlaps()
	for _, p := range table.Placements {
		gateway := p.Listener.Gateway
		if !shown(p.Route.Ref) {
			continue
		}
		row := routeRow{State: table.StateOf(p), Route: p.Route.String(), Rule: p.Rule.Name,
			Gateway: gateway.Namespace + "/" + gateway.Name, Listener: p.Listener.Name, Matches: p.Rule.Matches()}
		for _, hostname := range p.Hostnames {
			row.Hostnames = append(row.Hostnames, cmp.Or(hostname, "*"))
		}
		for _, other := range overlaps[p] {
			if table.SchemeOf(other) != table.SchemeOf(p) {
				row.Overlaps = append(row.Overlaps, other.String())
			}
		}
		rows = append(rows, row.with(table.SchemeOf(p)))
	}
	for _, ref := range slices.SortedFunc(maps.Keys(table.Outcomes), route.Ref.Compare) {
		if o := table.Outcomes[ref]; len(o.Held) > 0 && shown(ref) {
			row := routeRow{State: "protected", Route: ref.String(), Hostnames: o.Held}
			if o.Valid == nil {
				row.State, row.Problem, row.Policies = "closed", o.Invalid.Error(), []string{ref.String()}
			} else {
				row = row.with(o.Valid.Scheme)
			}
			rows = append(rows, row)
		}
	}
	order := []string{"unprotected", "closed", "protected"}
	slices.SortStableFunc(rows, func(a, b routeRow) int { return slices.Index(order, a.State) - slices.Index(order, b.State) })
	return rows
}

func (r routeRow) with(scheme *eval.Scheme) routeRow {
	r.Policies = []string{}
	if scheme == nil {
		return r
	}
	r.Problem = scheme.Closed
	for _, source := range scheme.Sources {
		r.Policies = append(r.Policies, source.Ref.String())
	}
	for _, part := range scheme.Parts() {
		r.Parts = append(r.Parts, routePart{part.Name, part.Policy.Ref.String()})
	}
	return r
}

func printRoutes(out io.Writer, rows []routeRow) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "STATE\tROUTE\tRULE\tLISTENER\tHOSTS\tMATCHES\tEFFECTIVE POLICY")
	for _, row := range rows {
		var notes []string
		for _, part := range row.Parts {
			notes = append(notes, part.Name+" from "+part.Policy)
		}
		if row.Problem != "" {
			notes = append(notes, "503: "+row.Problem)
		}
		if len(notes) == 0 {
			notes = []string{"none"}
		}
		for _, other := range row.Overlaps {
			notes = append(notes, "overlaps "+other+"; there both policies must pass")
		}
		listener := strings.Trim(row.Gateway+":"+row.Listener, ":")
		cells := []string{row.State, row.Route, row.Rule, listener, strings.Join(row.Hostnames, ","), strings.Join(row.Matches, ", ")}
		for i, cell := range cells {
			cells[i] = cmp.Or(printable(cell), "-")
		}
		for _, note := range notes {
			fmt.Fprintf(table, "%s\t%s\n", strings.Join(cells, "\t"), printable(note))
			clear(cells)
		}
	}
	return table.Flush()
}
