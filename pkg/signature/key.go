package signature

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"hash"
	"slices"
	"strings"
	"sync"
)

type (
	signFunc   func(preamble, body []byte) []byte
	verifyFunc func(preamble, body []byte, signatures [][]byte) bool
)

func signingKey(scheme Scheme, key string) (signFunc, error) {
	if scheme != Ed25519 {
		return hmacKey(scheme, key)
	}
	seed, err := decodeKey(key, "whsk_", ed25519.SeedSize)
	if err != nil {
		return nil, err
	}
	private := ed25519.NewKeyFromSeed(seed)
	return func(preamble, body []byte) []byte {
		return ed25519.Sign(private, slices.Concat(preamble, body))
	}, nil
}

func verifyingKey(scheme Scheme, key string) (verifyFunc, error) {
	if scheme == Ed25519 {
		public, err := decodeKey(key, "whpk_", ed25519.PublicKeySize)
		if err != nil {
			return nil, err
		}
		return func(preamble, body []byte, signatures [][]byte) bool {
			message := slices.Concat(preamble, body)
			return slices.ContainsFunc(signatures, func(got []byte) bool { return ed25519.Verify(public, message, got) })
		}, nil
	}
	sign, err := hmacKey(scheme, key)
	if err != nil {
		return nil, err
	}
	return func(preamble, body []byte, signatures [][]byte) bool {
		want := sign(preamble, body)
		return slices.ContainsFunc(signatures, func(got []byte) bool { return hmac.Equal(got, want) })
	}, nil
}

func hmacKey(scheme Scheme, key string) (signFunc, error) {
	// An unset environment variable must not become a key that anyone can sign with.
	if key == "" {
		return nil, errors.New("signature: a key is empty")
	}
	secret := []byte(key)
	if scheme == StandardWebhooks {
		var err error
		if secret, err = decodeKey(key, "whsec_", 0); err != nil {
			return nil, err
		}
	}
	// A reused HMAC has its key blocks hashed already.
	macs := &sync.Pool{New: func() any { return hmac.New(sha256.New, secret) }}
	return func(preamble, body []byte) []byte {
		mac := macs.Get().(hash.Hash)
		defer macs.Put(mac)
		mac.Reset()
		mac.Write(preamble)
		mac.Write(body)
		return mac.Sum(nil)
	}, nil
}

// decodeKey reads a prefix and base64, padded or not. A size of 0 admits any length.
func decodeKey(key, prefix string, size int) ([]byte, error) {
	encoded, ok := strings.CutPrefix(key, prefix)
	raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if !ok || err != nil || len(raw) == 0 {
		return nil, fmt.Errorf("signature: this scheme's key is %s followed by base64", prefix)
	}
	if size != 0 && len(raw) != size {
		return nil, fmt.Errorf("signature: a %s key holds %d bytes, not %d", prefix, size, len(raw))
	}
	return raw, nil
}
