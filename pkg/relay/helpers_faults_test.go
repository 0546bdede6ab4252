package relay_test

import (
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/fanlane/fanlane/config"
)

func (b *bed) setTopicLimit(limit string) {
	b.t.Helper()
	_, err := kadm.NewClient(b.client).AlterTopicConfigs(b.t.Context(),
		[]kadm.AlterConfig{{Name: "max.message.bytes", Value: &limit}}, b.cfg.Kafka.EventsTopic)
	must(b.t, err)
}

func (b *bed) denyDescribingTopics() {
	b.broker.ControlKey(int16(kmsg.DescribeConfigs), func(req kmsg.Request) (kmsg.Response, error, bool) {
		b.broker.KeepControl()
		resp := kmsg.NewPtrDescribeConfigsResponse()
		resp.Version = req.GetVersion()
		resp.Resources = []kmsg.DescribeConfigsResponseResource{{
			ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: b.cfg.Kafka.EventsTopic, ErrorCode: kerr.TopicAuthorizationFailed.Code,
		}}
		return resp, nil, true
	})
}

// stallProduce leaves the next produce request unanswered until release.
func (b *bed) stallProduce() (stalled <-chan struct{}, release func()) {
	arrived, released := make(chan struct{}), make(chan struct{})
	var met atomic.Bool
	b.broker.ControlKey(int16(kmsg.Produce), func(kmsg.Request) (kmsg.Response, error, bool) {
		if !met.Swap(true) {
			close(arrived)
			b.broker.SleepControl(func() { <-released })
		}
		return nil, nil, false
	})
	release = sync.OnceFunc(func() { close(released) })
	b.t.Cleanup(release)
	return arrived, release
}

// proxyDatabase routes the database through a proxy. After cut, the connections that
// were open stay so but carry nothing, and new ones work only if wanted.
func (b *bed) proxyDatabase() (cut func(newOnesToo bool)) {
	listener, err := new(net.ListenConfig).Listen(b.t.Context(), "tcp", "127.0.0.1:0")
	must(b.t, err)
	b.t.Cleanup(func() { _ = listener.Close() })
	u, err := url.Parse(string(b.cfg.Database.URL))
	must(b.t, err)
	target := u.Host
	u.Host = listener.Addr().String()
	b.cfg.Database.URL = config.Secret(u.String())

	var accepted, deadUpTo atomic.Int64
	carry := func(to, from net.Conn, n int64) {
		defer to.Close()
		_, _ = io.Copy(writerFunc(func(p []byte) (int, error) {
			if n <= deadUpTo.Load() {
				return len(p), nil
			}
			return to.Write(p)
		}), from)
		if n <= deadUpTo.Load() {
			<-b.t.Context().Done()
		}
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := new(net.Dialer).DialContext(b.t.Context(), "tcp", target)
			if err != nil {
				return
			}
			n := accepted.Add(1)
			go carry(client, server, n)
			go carry(server, client, n)
		}
	}()
	return func(newOnesToo bool) {
		deadUpTo.Store(accepted.Load())
		if newOnesToo {
			deadUpTo.Store(1 << 62)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
