package parallel

import "sync/atomic"

// cacheLine keeps what different cores write apart. Processors fetch lines in pairs.
type cacheLine [128]byte

// workRange is one worker's share of each loop. The owner takes blocks from the
// front, and a worker who has finished takes them from the back.
type workRange struct {
	claims atomic.Uint64 // the loop, then the blocks taken from each end
	_      cacheLine
	done   atomic.Int64 // items that this worker has done in the series
	_      cacheLine
}

const (
	endBits = 26
	endMask = 1<<endBits - 1
)

// claim takes some of the blocks that remain of a share. An owner takes most of those
// that are fine, so claims are few and little is stolen that is in its cache. Of others it
// takes a few, since one may cost as much as all the rest.
func (r *workRange) claim(loop, blocks int, fine, stealing bool) (first, count int) {
	for {
		old := r.claims.Load()
		claims := max(old, uint64(loop)<<(2*endBits))
		front, back := int(claims&endMask), int(claims>>endBits&endMask)
		left := blocks - front - back
		if int(claims>>(2*endBits)) != loop || left <= 0 {
			return 0, 0
		}
		switch {
		case !fine:
			count = (left + 7) / 8
		case stealing:
			count = (left + 1) / 2
		case left > 6:
			count = left - left/4
		default:
			count = left
		}
		first = front
		taken := uint64(count)
		if stealing {
			first, taken = blocks-back-count, taken<<endBits
		}
		if r.claims.CompareAndSwap(old, claims+taken) {
			return first, count
		}
	}
}

// work does a worker's share of loop k, and then what is left of the others', unless
// the items due are done.
func (g *workers) work(worker, k int, due int64) {
	loop, count := g.loops[k], len(g.ranges)
	g.help(worker, worker, k)
	// A single block is the caller's, who is always there.
	for next := 1; next < count && loop.N > loop.Grain && g.done() < due; next++ {
		g.help(worker, (worker+next)%count, k)
	}
}

// help does what is left of an owner's share of loop k.
func (g *workers) help(worker, owner, k int) {
	loop, owners := g.loops[k], len(g.ranges)
	blocks := (loop.N + loop.Grain - 1) / loop.Grain
	start, end := (blocks*owner+owners-1)/owners, (blocks*(owner+1)+owners-1)/owners
	items := 0
	for {
		first, count := g.ranges[owner].claim(k, end-start, loop.isFine(), worker != owner)
		if count == 0 {
			break
		}
		lo, hi := (start+first)*loop.Grain, min((start+first+count)*loop.Grain, loop.N)
		g.job(k, lo, hi, worker)
		items += hi - lo
	}
	if items > 0 {
		g.ranges[worker].done.Add(int64(items))
		g.resumeCaller()
	}
}

func (g *workers) done() (items int64) {
	for w := range g.ranges {
		items += g.ranges[w].done.Load()
	}
	return items
}
