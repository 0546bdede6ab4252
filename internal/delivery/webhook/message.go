package webhook

import (
	"cmp"
	"net/http"
	"slices"
)

// Header is a header as it is sent, and as the log shows it.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value" doc:"Masked if it may be a secret: a signature, a custom header, a cookie or the like."`
}

// headers are those of a request or a response. They are few and are read about
// once, so a list costs far less than the map of an http.Header.
type headers []Header

func headersOf(h http.Header) headers {
	list := make(headers, 0, len(h))
	for name, values := range h {
		for _, value := range values {
			list = append(list, Header{name, value})
		}
	}
	return list
}

// asMap is for a request, in which no name repeats.
func (h headers) asMap() http.Header {
	byName, values := make(http.Header, len(h)), make([]string, len(h))
	for i, header := range h {
		values[i] = header.Value
		byName[header.Name] = values[i : i+1 : i+1]
	}
	return byName
}

func (h headers) index(name string) int {
	return slices.IndexFunc(h, func(header Header) bool { return header.Name == name })
}

func (h headers) get(name string) string {
	if i := h.index(name); i >= 0 {
		return h[i].Value
	}
	return ""
}

func (h *headers) set(name, value string) {
	if i := h.index(name); i >= 0 {
		(*h)[i].Value = value
	} else {
		*h = append(*h, Header{name, value})
	}
}

func (h headers) sorted() []Header {
	slices.SortStableFunc(h, func(a, b Header) int { return cmp.Compare(a.Name, b.Name) })
	return h
}

// response is a receiver's answer, with the start of its body.
type response struct {
	status  int
	headers headers
	body    []byte
	bodyErr error // why the body ended early, if it did
}
