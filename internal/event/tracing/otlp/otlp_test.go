package otlp

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/event/tracing"
)

// collector takes OTLP over HTTP and gRPC, and describes each request in a line.
type collector struct {
	collectorpb.UnimplementedTraceServiceServer
	mu  sync.Mutex
	got []string
}

func (c *collector) note(path, authorization string, req *collectorpb.ExportTraceServiceRequest) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, spans := range req.GetResourceSpans() {
		line := fmt.Appendf(nil, "%s [%s] %d", path, authorization, len(spans.GetScopeSpans()[0].GetSpans()))
		for _, a := range spans.GetResource().GetAttributes() {
			if a.GetKey() != "service.version" {
				line = fmt.Append(line, " ", a.GetValue().GetStringValue())
			}
		}
		c.got = append(c.got, string(line))
	}
}

func (c *collector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req collectorpb.ExportTraceServiceRequest
	if body, _ := io.ReadAll(r.Body); proto.Unmarshal(body, &req) != nil {
		w.WriteHeader(http.StatusBadRequest)
	}
	c.note(r.URL.Path, r.Header.Get("Authorization"), &req)
}

func (c *collector) Export(ctx context.Context, req *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	c.note("grpc", strings.Join(metadata.ValueFromIncomingContext(ctx, "authorization"), ""), req)
	return new(collectorpb.ExportTraceServiceResponse), nil
}

func TestSettingsAndVariables(t *testing.T) {
	var c collector
	web := httptest.NewServer(&c)
	defer web.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	rpc := grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(rpc, &c)
	go func() { _ = rpc.Serve(listener) }()
	defer rpc.Stop()
	expand := strings.NewReplacer("OTLP_", "EXPORTER_OTLP_", "WEB", web.URL, "RPC", "http://"+listener.Addr().String()).Replace

	// Three events are published: one sampled, one not, and one without a traceparent.
	for _, test := range []struct {
		variables string
		cfg       config.Tracing
		want      string
	}{
		{variables: "", want: ""},
		{variables: "OTLP_ENDPOINT=WEB/otlp OTLP_HEADERS=Authorization=Basic%20abc=", want: "/otlp/v1/traces [Basic abc=] 2 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB/otlp/ OTLP_TRACES_ENDPOINT=", want: "/otlp/v1/traces [] 2 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB/otlp OTLP_TRACES_ENDPOINT=WEB/exact", want: "/exact [] 2 fanlane"},
		{variables: "OTLP_TRACES_ENDPOINT=WEB OTLP_HEADERS=authorization=all OTLP_TRACES_HEADERS=authorization=own", want: "/ [own] 2 fanlane"},
		{variables: "OTLP_ENDPOINT=RPC OTLP_PROTOCOL=grpc OTLP_HEADERS=authorization=a%20b", want: "grpc [a b] 2 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB OTLP_PROTOCOL=grpc OTLP_TRACES_PROTOCOL=http/protobuf", want: "/v1/traces [] 2 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB SERVICE_NAME=hooks RESOURCE_ATTRIBUTES=service.name=x,zone=eu%201", want: "/v1/traces [] 2 hooks eu 1"},
		{variables: "OTLP_ENDPOINT=WEB TRACES_SAMPLER=always_on", want: "/v1/traces [] 3 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB TRACES_SAMPLER=always_off", want: ""},
		{variables: "OTLP_ENDPOINT=WEB TRACES_SAMPLER=parentbased_traceidratio TRACES_SAMPLER_ARG=0", want: "/v1/traces [] 1 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB BSP_MAX_EXPORT_BATCH_SIZE=1", want: "/v1/traces [] 1 fanlane; /v1/traces [] 1 fanlane"},
		{variables: "OTLP_ENDPOINT=WEB SDK_DISABLED=TRUE", want: ""},
		{variables: "OTLP_ENDPOINT=WEB TRACES_EXPORTER=none", want: ""},
		{variables: "OTLP_ENDPOINT=WEB TRACES_EXPORTER=zipkin", want: "OTEL_TRACES_EXPORTER must be otlp or none"},
		{variables: "OTLP_ENDPOINT=WEB OTLP_PROTOCOL=thrift", want: "OTEL_EXPORTER_OTLP_PROTOCOL must be grpc, http/protobuf or http/json"},
		{variables: "OTLP_ENDPOINT=127.0.0.1:1", want: "OTEL_EXPORTER_OTLP_ENDPOINT is not a URL like http://localhost:4318"},
		{"OTLP_HEADERS=authorization=a%20b", config.Tracing{Endpoint: "WEB"}, "/v1/traces [] 1 fanlane"},
		{"OTLP_TRACES_HEADERS=authorization=own SDK_DISABLED=true", config.Tracing{Endpoint: "WEB"}, "/v1/traces [] 1 fanlane"},
		{"SERVICE_NAME=hooks RESOURCE_ATTRIBUTES=service.name=x,zone=eu", config.Tracing{Endpoint: "WEB"}, "/v1/traces [] 1 fanlane eu"},
		{"BSP_MAX_QUEUE_SIZE=1", config.Tracing{Endpoint: "WEB", SampleRatio: 1}, "/v1/traces [] 1 fanlane; /v1/traces [] 1 fanlane"},
		{"OTLP_ENDPOINT=WEB TRACES_SAMPLER=always_off", config.Tracing{SampleRatio: 1}, "/v1/traces [] 2 fanlane"},
		{
			"OTLP_ENDPOINT=RPC OTLP_PROTOCOL=grpc OTLP_HEADERS=authorization=other TRACES_SAMPLER=always_on TRACES_EXPORTER=none",
			config.Tracing{Endpoint: "WEB/otlp", Headers: []config.Secret{"Authorization=a%20b"}}, "/otlp [a%20b] 1 fanlane",
		},
	} {
		t.Run(test.variables, func(t *testing.T) {
			for variable := range strings.FieldsSeq(test.variables) {
				name, value, _ := strings.Cut(expand(variable), "=")
				t.Setenv("OTEL_"+name, value)
			}
			test.cfg.Endpoint, c.got = expand(test.cfg.Endpoint), nil
			core, logged := observer.New(zap.WarnLevel)
			ctx, stop, err := Start(t.Context(), test.cfg, "fanlane", "1", zap.New(core))
			if err != nil {
				t.Fatal(err)
			}
			const parent = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-0"
			events := []*event.Event{{Traceparent: parent + "1"}, {Traceparent: parent + "0"}, {}}
			tracing.FromContext(ctx).Publish("events", events).End(func(int) bool { return true })
			stop()
			for _, dispatcher := range []*tracing.Tracer{tracing.FromContext(ctx), nil} {
				// Only tracing.* gives a header to an event that came without a traceparent.
				wanted := test.cfg.Endpoint != "" && test.cfg.SampleRatio == 1
				if got := dispatcher.StartAttempt(events[2], "dlv_1", "ep_1", 1, "").Traceparent; (got != "") != wanted {
					t.Errorf("an event without a traceparent is sent with %q", got)
				}
			}
			for _, line := range logged.All() {
				c.got = append(c.got, fmt.Sprint(line.ContextMap()["error"]))
			}
			if got := strings.Join(c.got, "; "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if test.want == "" && (events[0].Traceparent != parent+"1" || events[2].Traceparent != "") {
				t.Errorf("with nothing traced, the traceparents became %q and %q", events[0].Traceparent, events[2].Traceparent)
			}
		})
	}
}
