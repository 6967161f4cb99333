//go:build bench

package bench

import (
	"bytes"
	"slices"
	"testing"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"k8s.io/client-go/discovery"

	"github.com/purser-dev/purser/internal/dev/sandbox"
	"github.com/purser-dev/purser/internal/dev/testkit"
)

func apiServerMetrics(t *testing.T, cluster *sandbox.Cluster) map[string]*dto.MetricFamily {
	t.Helper()
	server, err := discovery.NewDiscoveryClientForConfig(cluster.Config)
	testkit.Must(t, err)
	text, err := server.RESTClient().Get().AbsPath("/metrics").DoRaw(t.Context())
	testkit.Must(t, err)
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(text))
	testkit.Must(t, err)
	return families
}

// apiServerCPU returns the seconds of CPU that the API server has used.
func apiServerCPU(t *testing.T, cluster *sandbox.Cluster) float64 {
	t.Helper()
	return apiServerMetrics(t, cluster)["process_cpu_seconds_total"].GetMetric()[0].GetCounter().GetValue()
}

// served returns how many writes the API server has answered, whatever the answer, by "RESOURCE" or
// "RESOURCE/SUBRESOURCE". Dry runs do not count.
func served(t *testing.T, cluster *sandbox.Cluster) map[string]float64 {
	t.Helper()
	writes := map[string]float64{}
	for _, metric := range apiServerMetrics(t, cluster)["apiserver_request_total"].GetMetric() {
		labels := map[string]string{}
		for _, pair := range metric.GetLabel() {
			labels[pair.GetName()] = pair.GetValue()
		}
		name := labels["resource"]
		if labels["subresource"] != "" {
			name += "/" + labels["subresource"]
		}
		if slices.Contains([]string{"POST", "PUT", "PATCH", "APPLY", "DELETE"}, labels["verb"]) && labels["dry_run"] == "" {
			writes[name] += metric.GetCounter().GetValue()
		}
	}
	return writes
}
