package principal

import (
	"os"
	"os/user"
	"strconv"
)

// Command is whoever runs a command that works on the database itself. The name is that
// of the system's user, or its number in a container that has no name for it.
func Command() Principal {
	name := strconv.Itoa(os.Getuid())
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	return Principal{Actor: "command:" + name, Role: Admin}
}
