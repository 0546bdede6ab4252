//go:build programs

package e2e

import (
	"encoding/binary"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/tokenserver"
)

// managedKafka is an Apache Kafka that is run as a provider might: it has the request
// limit of Azure Event Hubs, and a listener with OAuth and ACLs.
type managedKafka struct {
	servers    rig.Servers
	oauthAddr  string
	tokens     *tokenserver.Server
	narrowAddr string // of a listener whose limit is narrowLimit
}

const narrowLimit = 200_000

func TestOnAManagedKafka(t *testing.T) {
	t.Parallel()
	k := &managedKafka{servers: rig.Embedded(t), tokens: startTokenServer(t, time.Hour)}
	cluster, err := apachekafka.Start(t.Context(), apachekafka.Options{
		Dir: t.TempDir(), OAuth: true,
		Properties: map[string]string{"socket.request.max.bytes": "1046528", "group.max.session.timeout.ms": "300000"},
		Proxies: []func(string) (string, error){func(listener string) (string, error) {
			k.narrowAddr = limitRequests(t, listener, narrowLimit)
			return k.narrowAddr, nil
		}},
	})
	rig.Must(t, err)
	t.Cleanup(cluster.Close)
	k.servers.Brokers, k.servers.Cluster, k.oauthAddr = cluster.Addrs(), cluster, cluster.Brokers[0].OAuthAddr

	for name, test := range map[string]func(*testing.T){
		"compressed lag stays within the memory budget": k.compressedLag,
		"a limit of 1 MB needs no setting":              k.usualRequestLimit,
		"a lower limit is named and then set":           k.lowerRequestLimit,
		"a refused session timeout is named":            k.refusedSessionTimeout,
		"tokens expire and their server fails":          k.expiringTokens,
		"doctor explains a failed sign-in":              k.failedSignIn,
		"each service works with its row of ACLs":       k.documentedRights,
		"a missing right is named":                      k.missingRights,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// limitRequests starts a proxy that, like a broker, hangs up on a request above its limit.
func limitRequests(t *testing.T, broker string, limit uint32) (addr string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	forward := func(client net.Conn) {
		defer client.Close()
		server, err := net.Dial("tcp", broker)
		if err != nil {
			return
		}
		defer server.Close()
		go func() { _, _ = io.Copy(client, server) }()
		for size := uint32(0); err == nil && binary.Read(client, binary.BigEndian, &size) == nil && size <= limit; {
			if err = binary.Write(server, binary.BigEndian, size); err == nil {
				_, err = io.CopyN(server, client, int64(size))
			}
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go forward(client)
		}
	}()
	return listener.Addr().String()
}

func asFlags(settings []string) (flags []string) {
	for _, setting := range settings {
		flags = append(flags, "--"+setting)
	}
	return flags
}

// kafkaProblems runs doctor, and returns a line for each warning or failure that concerns Kafka.
func kafkaProblems(t *testing.T, r *rig.Rig, settings ...string) string {
	t.Helper()
	out, err := r.Command("fanlane", append([]string{"doctor", "--json", "--timeout=1m"}, asFlags(settings)...)...).Output()
	if !gjson.ValidBytes(out) {
		t.Fatalf("doctor printed %s: %v", out, err)
	}
	var problems strings.Builder
	for _, f := range gjson.ParseBytes(out).Array() {
		if kind, _, _ := strings.Cut(f.Get("subject").Str, " "); f.Get("level").Str != "ok" && (kind == "kafka" || kind == "topic" || kind == "group") {
			problems.WriteString(f.Get("level").Str + " " + f.Get("subject").Str + ": " + f.Get("message").Str + " " + f.Get("remedy").Str + "\n")
		}
	}
	return problems.String()
}

func wantMention(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is not in:\n%s", want, text)
	}
}

func awaitMention(r *rig.Rig, p *rig.Process, want string) {
	r.Await(want+" in the log of "+p.String(), func() bool { return strings.Contains(p.Log(), want) })
}
