package webhook

import (
	"net"

	"golang.org/x/sys/unix"
)

// unacknowledged returns how many written bytes the peer has not confirmed.
func unacknowledged(socket net.Conn) (int64, bool) {
	tcp, ok := socket.(*net.TCPConn)
	if !ok {
		return 0, false
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return 0, false
	}
	var pending int
	closed := raw.Control(func(fd uintptr) { pending, err = unix.IoctlGetInt(int(fd), unix.SIOCOUTQ) })
	return int64(pending), closed == nil && err == nil
}
