package bench

import "context"

// Every event matches the filter, which has to read data to know that. The
// transform keeps the fields that the checker reads, and so sends as many bytes.
var expressionCases = []struct {
	setting, source string
	target          float64
}{
	{"filter", `data.customer.email != "" && api_version == "v1"`, 0.85},
	{"transform", `{"text": "Paid: " + resource_id, "id": id, "type": type, "resource_id": resource_id, "sequence": sequence, "data": data}`, 0.7},
}

// expressions is drain to an endpoint with a filter, and to one with a transform.
func (r *run) expressions(ctx context.Context) (results []Result, err error) {
	baseline, drain, err := r.references(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range expressionCases {
		group := singleEndpoint
		group.settings = map[string]any{c.setting: c.source}
		result, err := r.drainAt(ctx, group, 0.5*baseline) // rounds of the same size as drain's
		if err != nil {
			return nil, err
		}
		result.Case = "drain with a " + c.setting
		results = append(results, result.atLeast(c.target, drain, "drain"))
	}
	return results, nil
}
