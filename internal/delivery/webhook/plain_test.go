package webhook

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"slices"
	"testing"
)

var plainResponses = map[string]bool{
	"HTTP/1.1 200 OK\r\nContent-Length: 2\r\nServer: nginx\r\n\r\nok":                           true,
	"HTTP/1.1 202\r\ncontent-length:0\r\nconnection: Keep-Alive\r\nx-a: \t1 \r\nX-A: é\r\n\r\n": true,
	"HTTP/1.1 204 No Content\r\n\r\n":                                                           true,
	"HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\nok":                                    false,
	"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nok":                                            false,
	"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n":  false,
	"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nContent-Length: 2\r\n\r\nok":                       false,
	"HTTP/1.1 200 OK\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n":       false,
	"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: keep-alive, close\r\n\r\n":             false,
	"HTTP/1.1 200 OK\r\nX-A: 1\r\n Content-Length: 0\r\n\r\n":                                   false,
	"HTTP/1.1 200 OK\nConnection: close\r\nContent-Length: 0\r\n\r\n":                           false,
	"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nPragma: no-cache\r\nTrailer: X-A\r\n\r\n":          false,
	"HTTP/1.1 100 Continue\r\n\r\n":                                                             false,
	"HTTP/1.1 200 OK\r\n\r\n":                                                                   false,
	"HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n":                                              false,
	"HTTP/1.1 2000 OK\r\nContent-Length: 0\r\n\r\n":                                             false,
	"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n":                                                  false,
}

func TestOnlyAWholeAndUnambiguousSuccessIsPlain(t *testing.T) {
	t.Parallel()
	for text, want := range plainResponses {
		if _, plain := parsePlain([]byte(text)); plain != want {
			t.Errorf("%q: plain is %t", text, plain)
		}
	}
}

func FuzzAPlainResponseIsWhatNetHTTPReads(f *testing.F) {
	for text := range plainResponses {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, arrived []byte) {
		got, plain := parsePlain(arrived)
		if !plain {
			return
		}
		in := bufio.NewReader(bytes.NewReader(arrived))
		want, err := http.ReadResponse(in, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer want.Body.Close()
		body, err := io.ReadAll(want.Body)
		rest, _ := io.ReadAll(in)
		if err != nil || len(rest) > 0 || want.Close || got.status != want.StatusCode || !bytes.Equal(got.body, body) ||
			!slices.Equal(got.headers.sorted(), headersOf(want.Header).sorted()) {
			t.Errorf("read %+v, where net/http reads %+v with the body %q, the error %v, and %q left", got, want, body, err, rest)
		}
	})
}
