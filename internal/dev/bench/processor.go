package bench

import (
	"os"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

const ticksPerSecond = 100

// ownProcess is the benchmark: the load, the receivers, and the broker if that is embedded.
const ownProcess = "bench"

// processorTime is the seconds that each process has used so far. They are 0 on a system without /proc.
type processorTime struct {
	at        time.Time
	all       float64
	byProcess map[string]float64
}

func (p *pipeline) processorTime() processorTime {
	tree := readProcessTree()
	used := processorTime{at: time.Now(), all: tree.seconds(os.Getpid()), byProcess: map[string]float64{}}
	for name, s := range p.services {
		kind, _, _ := strings.Cut(name, " ")
		used.byProcess[kind] += tree.seconds(s.PID())
	}
	if own := p.servers.own; own != nil {
		used.byProcess["postgres"] = tree.seconds(own.PID())
	}
	if pid := p.servers.broker.pid; pid != 0 {
		used.byProcess["kafka"] = tree.seconds(pid)
	}
	rest := used.all
	for _, seconds := range used.byProcess {
		rest -= seconds
	}
	used.byProcess[ownProcess] = rest
	return used
}

// withCores adds to a result how busy the processes were between two readings.
func (p *pipeline) withCores(r Result, before, after processorTime) Result {
	span := after.at.Sub(before.at).Seconds()
	r.Cores, r.CoresByProcess = (after.all-before.all)/span, map[string]float64{}
	for name, seconds := range after.byProcess {
		r.CoresByProcess[name] = max(0, seconds-before.byProcess[name]) / span
		if name != ownProcess && !p.servers.broker.embedded {
			r.StackCores += r.CoresByProcess[name]
		}
	}
	return r
}

type processTree struct {
	children map[int][]int
	ticks    map[int]int
}

func readProcessTree() processTree {
	procs, _ := procfs.AllProcs()
	tree := processTree{map[int][]int{}, map[int]int{}}
	for _, proc := range procs {
		if stat, err := proc.Stat(); err == nil {
			tree.children[stat.PPID] = append(tree.children[stat.PPID], stat.PID)
			tree.ticks[stat.PID] = int(stat.UTime+stat.STime) + stat.CUTime + stat.CSTime
		}
	}
	return tree
}

// seconds is the processor time of a process and all its descendants.
func (t processTree) seconds(root int) float64 {
	total := 0
	for queue := []int{root}; len(queue) > 0; queue = append(queue[1:], t.children[queue[0]]...) {
		total += t.ticks[queue[0]]
	}
	return float64(total) / ticksPerSecond
}
