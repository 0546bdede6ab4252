package relay_test

import (
	"sync"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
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
