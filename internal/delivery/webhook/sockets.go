package webhook

const (
	// reservedFiles is left for Postgres, Kafka, DNS, the logs, the probes and spareSockets.
	reservedFiles = 128
	// Each pool may keep an idle connection for so many bytes of memory. One of ours takes about a
	// tenth of that. One that net/http keeps, with its buffers and goroutines, takes about a quarter.
	memoryPerDirect, memoryPerStandard = 128 << 10, 256 << 10
)

// Sockets is how a process's file descriptors are spent on receivers.
type Sockets struct {
	InFlight int
	Idle     IdleSockets
	// Private is how many idle connections the endpoints with TLS settings of their own have in all.
	Private int
}

// IdleSockets has the sizes of two pools.
type IdleSockets struct {
	Direct   int // for HTTP/1.1
	Standard int // net/http's, for HTTP/2 and for a proxy
}

// SocketsFor gives half of the descriptors to requests, and half to idle connections as far as the memory allows.
func SocketsFor(openFiles int, memory int64) Sockets {
	inFlight := max((openFiles-reservedFiles)/2, 2)
	idle, direct, standard := max(inFlight*3/8, 1), int(memory/memoryPerDirect), int(memory/memoryPerStandard)
	return Sockets{InFlight: inFlight, Idle: IdleSockets{min(idle, direct), min(idle, standard)}, Private: min(inFlight/4, standard)}
}

// FilesFor is the least limit on open files that allows so many requests in flight.
func FilesFor(inFlight int) int { return 2*inFlight + reservedFiles }
