package bench

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// maxOrigins is how many there are before endpoints have to share them.
const maxOrigins = 1000

// origins are the receivers' ports on loopback. Under TLS, every third offers HTTP/2.
type origins struct {
	authority  []byte // in PEM, to trust
	handshakes atomic.Int64

	server       *http.Server
	http1, http2 *tls.Config // nil without TLS
	opening      sync.Mutex
	urls         map[int]string
}

func newOrigins(handler http.Handler, withTLS bool) (*origins, error) {
	o := &origins{server: &http.Server{Handler: handler, IdleTimeout: 75 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}, urls: map[int]string{}}
	if !withTLS {
		return o, nil
	}
	certificate, authority, err := newCertificate()
	if err != nil {
		return nil, err
	}
	o.authority = authority
	o.http1 = &tls.Config{
		Certificates: []tls.Certificate{certificate}, NextProtos: []string{"http/1.1"},
		VerifyConnection: func(tls.ConnectionState) error {
			o.handshakes.Add(1)
			return nil
		},
	}
	// A client keeps one session for each host, and all origins have the same host. With
	// one key for the tickets, it can resume as it could if each had a host of its own.
	var ticketKey [32]byte
	_, _ = rand.Read(ticketKey[:]) // it never fails
	o.http1.SetSessionTicketKeys([][32]byte{ticketKey})
	o.http2 = o.http1.Clone()
	o.http2.NextProtos = []string{"h2", "http/1.1"}
	return o, nil
}

// origin returns the URL of the nth, which it opens at first.
func (o *origins) origin(n int) (string, error) {
	n %= maxOrigins
	o.opening.Lock()
	defer o.opening.Unlock()
	if url, open := o.urls[n]; open {
		return url, nil
	}
	var listener net.Listener
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return "", err
	}
	scheme, config := "http://", o.http1
	if n%3 == 2 {
		config = o.http2
	}
	if config != nil {
		scheme, listener = "https://", tls.NewListener(listener, config)
	}
	go func() { _ = o.server.Serve(listener) }() // until the server is closed
	o.urls[n] = scheme + listener.Addr().String()
	return o.urls[n], nil
}

// transport is a client's, which trusts the origins.
func (o *origins) transport() *http.Transport {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(o.authority)
	return &http.Transport{ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{RootCAs: roots, ClientSessionCache: tls.NewLRUClientSessionCache(0)}}
}

// newCertificate returns a certificate for loopback, and that of the authority which signed it.
func newCertificate() (_ tls.Certificate, authorityPEM []byte, _ error) {
	authorityKey, authorityErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err := errors.Join(authorityErr, err); err != nil {
		return tls.Certificate{}, nil, err
	}
	from, until := time.Now().Add(-time.Hour), time.Now().AddDate(1, 0, 0)
	authority := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Fanlane benchmark"}, NotBefore: from, NotAfter: until,
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	leaf := &x509.Certificate{Subject: pkix.Name{CommonName: "receiver"}, NotBefore: from, NotAfter: until, IPAddresses: []net.IP{{127, 0, 0, 1}}}
	authorityDER, authorityErr := x509.CreateCertificate(rand.Reader, authority, authority, authorityKey.Public(), authorityKey)
	der, err := x509.CreateCertificate(rand.Reader, leaf, authority, key.Public(), authorityKey)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key},
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authorityDER}), errors.Join(authorityErr, err)
}
