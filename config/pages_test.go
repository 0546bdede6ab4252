package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestSettingsOfThePages(t *testing.T) {
	for key, c := range map[string]struct{ good, bad []string }{
		"api.public_url": {
			good: []string{"https://a.example", "http://[::1]:8080/", "https://a.example/v1", "https://a.example/a/b.c_~-/"},
			bad: []string{
				"a.example/x", "ftp://a.example", "https://u:hunter2@a.example/x", "https://a.example/x?y", "https://a.example/#x", "https://a.example//",
				"https://a.example/a//b", "https://a.example/a/../b", "https://a.example/.", "https://a.example/a%2Fb", "https://a.example/a b",
				"https://a.example/a;b", `https://a.example/a"`, "https://a.example/$1", "https://a.example/é",
			},
		},
		"portal.name":   {good: []string{"Müller & Söhne <AG>", strings.Repeat("é", 60)}, bad: []string{strings.Repeat("a", 61), "a\nb", "a\xff"}},
		"portal.accent": {good: []string{"#0B7A5C", "#fa0"}, bad: []string{"red", "0b7a5c", "#0b7a5", "#0b7a5c80", "#fff;}body{display:none"}},
		"portal.frame_ancestors": {
			good: []string{"https://a.example,https://b.example:8443/", "https://*.example.com", "http://localhost:3000", "http://127.0.0.1:3000"},
			bad: []string{
				"*", "https:", "https://*", "https://*.com", "https://a.*.com", "'self'", "a.example", "http://a.example", "http://localhost.a.example",
				"https://a.example/app", "https://a.example;script-src", "https://a.example *", "https://a.example\r\nX: y", "https://u@a.example", "https://[::1]",
			},
		},
	} {
		for _, value := range c.good {
			mustLoad(t, "", nil, "--"+key+"="+value)
		}
		for _, value := range c.bad {
			if _, err := load(t, "", nil, "--"+key+"="+value); !strings.Contains(fmt.Sprint(err), key) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s %q: got %v", key, value, err)
			}
		}
	}
	for yaml, want := range map[string]string{
		"portal:\n  accent: #0b7a5c\n  name: Acme\n":                                          ":2: portal.accent begins with #",
		"portal.accent: #fa0 # ours\r\n":                                                      ":1: portal.accent begins with #",
		"portal:\n  accent: # none yet\n":                                                     "<nil>",
		"{api.public_url: 'http://a.example', portal.frame_ancestors: ['https://b.example']}": "needs an api.public_url that begins with https://",
	} {
		if _, err := load(t, yaml, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", yaml, err, want)
		}
	}
}
