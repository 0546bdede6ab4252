package site

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
)

// The least contrasts that WCAG 2 asks of text, and of a control's outline.
const textContrast, outlineContrast = 4.5, 3

type colour [3]uint8

var (
	black, white = colour{}, colour{255, 255, 255}
	// Of the backgrounds in base.css, these are the darkest in the light scheme, and the lightest in the dark.
	lightBackground, darkBackground = colour{0xe8, 0xf0, 0xfe}, colour{0x13, 0x2a, 0x20}
)

func parseColour(text string) (colour, error) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != 3 {
		return colour{}, fmt.Errorf("%q is not a colour like #0b7a5c", text)
	}
	return colour(channels), nil
}

func (c colour) String() string { return "#" + hex.EncodeToString(c[:]) }

// luminance and contrast are as WCAG 2 defines them.
func (c colour) luminance() (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if v := float64(c[i]) / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b colour) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}

func (c colour) mix(other colour, percent int) colour {
	for i := range c {
		c[i] = uint8((int(c[i])*(100-percent) + int(other[i])*percent) / 100)
	}
	return c
}

// ink is black or white, whichever reads better on c. One of them always has textContrast.
func (c colour) ink() colour {
	if contrast(c, white) >= contrast(c, black) {
		return white
	}
	return black
}

// against darkens or lightens c just enough to have a contrast with a background.
func (c colour) against(background colour, least float64) colour {
	percent := 0
	for percent < 100 && contrast(c.mix(background.ink(), percent), background) < least {
		percent++
	}
	return c.mix(background.ink(), percent)
}

// accentStyle overrides the variables of base.css. Buttons get the accent itself, and links and lines a shade of it that can be seen.
func accentStyle(accent colour) []byte {
	scheme := func(background colour) string {
		return fmt.Sprintf("--accent-line: %s; --link: %s;", accent.against(background, outlineContrast), accent.against(background, textContrast))
	}
	hover := accent.mix(accent.ink().ink(), 12)
	return fmt.Appendf(nil, ":root { --accent: %s; --accent-hover: %s; --on-accent: %s; %s }\n@media (prefers-color-scheme: dark) { :root { %s } }\n",
		accent, hover, accent.ink(), scheme(lightBackground), scheme(darkBackground))
}
