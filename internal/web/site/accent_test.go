package site

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
)

var variable = regexp.MustCompile(`--([a-z-]+): (#[0-9a-f]+);`)

// schemes returns the colours that stylesheets define for the light and the dark scheme.
func schemes(t *testing.T, sheets ...[]byte) [2]map[string]colour {
	all := [2]map[string]colour{{}, {}}
	for _, sheet := range sheets {
		light, dark, _ := strings.Cut(string(sheet), "@media (prefers-color-scheme: dark)")
		for i, rules := range []string{light, light + dark} {
			for _, found := range variable.FindAllStringSubmatch(rules, -1) {
				var err error
				if all[i][found[1]], err = parseColour(found[2]); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	return all
}

func TestContrastIsWCAGs(t *testing.T) {
	for c, want := range map[colour]float64{black: 21, {0x76, 0x76, 0x76}: 4.54, {255, 0, 0}: 4, {0, 0, 255}: 8.59} {
		if got := contrast(c, white); math.Abs(got-want) > 0.01 {
			t.Errorf("%s on white: %.2f, want %.2f", c, got, want)
		}
	}
}

func TestAnyAccentIsReadableInBothSchemes(t *testing.T) {
	base := schemes(t, builtIn["base.css"].content)
	for i := range 1 << 12 {
		accent, _ := parseColour(fmt.Sprintf("#%03x", i))
		for scheme, own := range schemes(t, accentStyle(accent)) {
			want := func(front string, back colour, least float64) {
				if got := contrast(own[front], back); got < least {
					t.Fatalf("accent %s, scheme %d: %s %s has a contrast of %.2f with %s", accent, scheme, front, own[front], got, back)
				}
			}
			if own["accent"] != accent {
				t.Fatalf("%s became %s", accent, own["accent"])
			}
			want("on-accent", accent, 4.5)
			want("on-accent", own["accent-hover"], 4.5)
			for _, background := range []string{"page", "surface", "sunk", "good-wash", "warn-wash", "bad-wash", "busy-wash"} {
				want("link", base[scheme][background], 4.5)
				want("accent-line", base[scheme][background], 3)
			}
		}
	}
}
