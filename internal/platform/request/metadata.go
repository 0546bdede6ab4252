package request

const maxMetadataBytes = 4 << 10

// Metadata is a caller's own notes on a tenant or an endpoint.
type Metadata map[string]string

// Check bounds the keys and the values together.
func (m Metadata) Check() error {
	size := 0
	for key, value := range m {
		if key == "" || !IsText(key) || !IsText(value) {
			return Invalid("invalid_metadata", "metadata must be text without NUL, and no key may be empty")
		}
		size += len(key) + len(value)
	}
	if size > maxMetadataBytes {
		return Invalid("invalid_metadata", "metadata holds at most %d bytes in its keys and values, not %d", maxMetadataBytes, size)
	}
	return nil
}
