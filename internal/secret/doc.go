// Package secret keeps signing keys, custom headers and credentials, sealed in Postgres
// or in Vault. Each value has a row in Postgres either way, and never changes.
// Below it, keyring says which keys sign for whom.
//
// It may import event and platform.
package secret
