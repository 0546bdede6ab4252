//go:build !linux

package webhook

import "net"

// unacknowledged is unknown here, so a request that crosses a close on the wire
// costs an attempt.
func unacknowledged(net.Conn) (int64, bool) { return 0, false }
