package sim

// A thread that waits for another reads one place over and over. Where its loop is not idle, such
// as one that counts or calls, it cannot be parked, but it can give way.

// A poll is an atomic read that a warp may make again.
type poll struct {
	step           *step
	address, value uint64
	others         int // reads since
}

// patience is how often a warp finds the same value before the next warp runs, and a cluster
// before the next has its turn.
const patience = 4

// poll is called after an atomic read of the first lane.
func (w *warp) poll(s *step, address, value uint64) {
	const longestLoop = 8 // of reads
	switch p := &w.polled; {
	case !w.launch.kernel.listens:
	case p.step != s || p.address != address:
		if p.others++; p.step == nil || p.others > longestLoop {
			*p = poll{s, address, value, 0}
		}
	case p.value != value:
		p.value, p.others, w.cluster.polls = value, 0, 0
	default:
		p.others, w.budget = 0, w.budget-warpSlice/patience
		w.cluster.polls += int(truth(regionOf(address) >= firstObjectRegion))
	}
}
