package keyring

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/pasted"
	"github.com/fanlane/fanlane/internal/secret"
	"github.com/fanlane/fanlane/pkg/signature"
)

const (
	minSecretBytes = 16
	maxSecretBytes = 256
)

// Tidy returns a secret as it was meant. A Standard Webhooks key is a prefix and base64, so
// white space or quotes around it are dropped. In any other secret they are ambiguous, and refused.
func Tidy(text string) (string, error) {
	bare := pasted.Unquote(pasted.Trim(text))
	for _, prefix := range []string{"whsec_", "whsk_", "whpk_"} {
		if decode(bare, prefix) != nil {
			// The base64 tools wrap long lines.
			return strings.NewReplacer("\r", "", "\n", "").Replace(bare), nil
		}
	}
	if err := pasted.CheckEnds(text); err != nil {
		return "", fmt.Errorf("the secret %w", err)
	}
	return text, nil
}

// Parse returns a secret to import for a scheme, or says why it cannot sign there. The error does not repeat it.
func Parse(text string, scheme signature.Scheme) (string, error) {
	secret, err := Tidy(text)
	private := strings.HasPrefix(secret, "whsk_")
	switch {
	case err != nil:
		return "", err
	case len(secret) < minSecretBytes || len(secret) > maxSecretBytes:
		return "", fmt.Errorf("a secret is %d to %d bytes long", minSecretBytes, maxSecretBytes)
	// A JSON decoder leaves RuneError in place of half a surrogate pair.
	case strings.ContainsRune(secret, utf8.RuneError) || strings.ContainsRune(secret, 0):
		return "", errors.New("a secret is UTF-8 text without NUL")
	case strings.HasPrefix(secret, "whpk_"):
		return "", errors.New("a whpk_ key is public, and cannot sign: import its whsk_ key")
	case private && scheme != signature.Ed25519:
		return "", fmt.Errorf("a whsk_ key signs only under the ed25519 scheme, and signature_scheme is %s", scheme)
	case private:
		_, err = signature.NewSigner(signature.Config{Scheme: scheme, Keys: []string{secret}})
		return secret, err
	// A whsec_ secret that is no seed gets a generated key pair. Other text may be a private key in another form.
	case scheme == signature.Ed25519 && decode(secret, "whsec_") == nil:
		return "", errors.New("an ed25519 key is whsk_ followed by the base64 of its 32-byte seed, alone or with its public key after it")
	case NeedsStandard(scheme) && decode(secret, "whsec_") == nil:
		return "", fmt.Errorf("a %s secret is whsec_ followed by base64", scheme)
	}
	return secret, nil
}

// IsCurrent reports whether a secret from Parse is an owner's own current key. A key
// that cannot be read is not, so that importing it again mends it.
func IsCurrent(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner, imported string) (bool, error) {
	keys, err := lock(ctx, tx, owner.Tenant)
	return slices.ContainsFunc(ownedBy(keys, owner.EndpointID), func(key Key) bool {
		if key.ExpiresAt != nil {
			return false
		}
		var m material
		stored, err := store.GetIn(ctx, tx, key.SecretID)
		return err == nil && json.Unmarshal(stored, &m) == nil && sha256.Sum256([]byte(m.Secret)) == sha256.Sum256([]byte(imported))
	}), err
}

// SignsUnder reports whether a secret from Parse, once imported, can sign under a scheme.
func SignsUnder(imported string, scheme signature.Scheme) bool {
	key := Key{Standard: decode(imported, "whsec_") != nil, Ed25519Only: decode(imported, "whsk_") != nil}
	return key.SignsUnder(scheme)
}

// NeedsStandard reports whether a scheme signs only with a secret of the whsec_ form.
func NeedsStandard(scheme signature.Scheme) bool {
	return scheme == signature.StandardWebhooks || scheme == signature.Svix
}

// seedOf returns the Ed25519 seed in a whsk_ key or in a whsec_ secret of a seed's size, and otherwise nil.
func seedOf(secret string) []byte {
	if private := decode(secret, "whsk_"); len(private) >= ed25519.SeedSize {
		return private[:ed25519.SeedSize]
	}
	if shared := decode(secret, "whsec_"); len(shared) == ed25519.SeedSize {
		return shared
	}
	return nil
}

// decode returns the bytes of a key that is a prefix and base64, and nil for any other.
func decode(secret, prefix string) []byte {
	encoded, ok := strings.CutPrefix(secret, prefix)
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
	if !ok || err != nil || len(decoded) == 0 {
		return nil
	}
	return decoded
}
