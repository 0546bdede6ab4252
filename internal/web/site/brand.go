package site

import (
	"fmt"
	"strings"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/logo"
	"github.com/fanlane/fanlane/internal/platform/principal"
)

const logoAsset, accentAsset = "logo", "accent.css"

// Brand is how the portal looks, and who may frame it. The zero value is Fanlane's own look, which the dashboard always has.
type Brand struct {
	// Name is empty unless the operator gave one.
	Name string

	assets    map[string]asset
	ancestors []string
}

// LoadBrand reads the logo, once.
func LoadBrand(cfg config.Portal) (Brand, error) {
	b := Brand{Name: cfg.Name, assets: map[string]asset{}}
	for _, origin := range cfg.FrameAncestors {
		b.ancestors = append(b.ancestors, strings.TrimSuffix(origin, "/"))
	}
	if cfg.LogoFile != "" {
		content, mediaType, err := logo.Read(cfg.LogoFile)
		if err != nil {
			return Brand{}, fmt.Errorf("portal.logo_file: %w", err)
		}
		b.assets[logoAsset] = newAsset(logoAsset, mediaType, content)
	}
	if cfg.Accent != "" {
		accent, err := parseColour(cfg.Accent)
		if err != nil {
			return Brand{}, fmt.Errorf("portal.accent: %w", err)
		}
		b.assets[accentAsset] = newAsset(accentAsset, mediaTypes[".css"], accentStyle(accent))
	}
	return b, nil
}

// Brand is that of the page.
func (v *Visit) Brand() Brand {
	if inPortal(v.r.URL.Path) {
		return v.site.Brand
	}
	return Brand{}
}

// Product is what the page calls the service. It is never Fanlane under another's name or logo.
func (b Brand) Product() string {
	switch {
	case b.Name != "":
		return b.Name
	case b.assets[logoAsset].url != "":
		return "Webhooks"
	}
	return "Fanlane"
}

// Reword puts Product in the place of Fanlane, in a sentence of our own.
func (b Brand) Reword(sentence string) string {
	return strings.ReplaceAll(sentence, "Fanlane", b.Product())
}

// Actor is how the audit log's page names an actor. Only the service itself has another name under a brand.
func (b Brand) Actor(actor string) string {
	if actor == principal.Fanlane.Actor && b.Product() != "Fanlane" {
		return b.Product()
	}
	return actor
}

// Logo is the address of the image in the header, and empty for a name without one.
func (b Brand) Logo() string {
	if own := b.assets[logoAsset].url; own != "" || b.Name != "" {
		return own
	}
	return builtIn["icon.svg"].url
}

// Style is the address of the accent's stylesheet, if there is one.
func (b Brand) Style() string { return b.assets[accentAsset].url }
