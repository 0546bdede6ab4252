package webhook

import (
	"bytes"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// parsePlain reads the response that most receivers give, in a fraction of the time that
// http.ReadResponse takes. That is a 2xx of HTTP/1.1 which has arrived whole, states its length,
// and leaves the connection open. Anything else, valid or not, is not plain.
func parsePlain(arrived []byte) (r response, plain bool) {
	rawHead, body, complete := bytes.Cut(arrived, []byte("\r\n\r\n"))
	if !complete {
		return r, false
	}
	statusLine, lines, _ := strings.Cut(string(rawHead), "\r\n")
	status, isHTTP11 := strings.CutPrefix(statusLine, "HTTP/1.1 ")
	status, _, _ = strings.Cut(status, " ")
	r.status, _ = strconv.Atoi(status)
	if !isHTTP11 || len(status) != 3 || r.status/100 != 2 || !httpguts.ValidHeaderFieldValue(statusLine) {
		return r, false
	}

	length := ""
	r.headers = make(headers, 0, strings.Count(lines, "\n")+1)
	for lines != "" {
		var line string
		line, lines, _ = strings.Cut(lines, "\r\n")
		name, value, found := strings.Cut(line, ":")
		if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return r, false
		}
		name, value = http.CanonicalHeaderKey(name), textproto.TrimString(value)
		switch {
		case name == "Content-Length" && length == "" && value != "":
			length = value
		case name == "Content-Length", name == "Transfer-Encoding", name == "Pragma", // net/http rewrites the last
			name == "Connection" && !strings.EqualFold(value, "keep-alive"):
			return r, false
		}
		r.headers = append(r.headers, Header{name, value})
	}
	if r.status == http.StatusNoContent {
		return r, len(body) == 0 && (length == "" || length == "0")
	}
	if len(body) > 0 {
		r.body = bytes.Clone(body)
	}
	return r, length == strconv.Itoa(len(body))
}
