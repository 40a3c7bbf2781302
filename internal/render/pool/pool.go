// Package pool runs the parallel phases of a frame on standing workers.
//
// Waking a goroutine costs as much as a 50 µs job, and a frame has three such
// phases. So a worker that runs out of work spins briefly before it parks.
package pool

import (
	"runtime"
	"sync/atomic"
	"time"

	"example.com/maid/internal/stopwatch"
)

// patience is how long an idle worker spins: enough to bridge the gap between
// phases and between back-to-back frames, and 1% of a frame at 60 a second.
const patience = 150 * time.Microsecond

// Job does one task. No two calls with the same worker number overlap.
type Job func(worker, task int)

// Pool is a set of workers, of which the caller of Run is number 0. Its
// goroutines start at first use and end when the Pool becomes unreachable.
type Pool struct {
	team    *team
	started bool
}

// team is what the workers share. It does not point back to the Pool.
type team struct {
	job    Job
	shares []share
	rounds uint64
	open   atomic.Uint64 // the round that workers may join, or 0
	busy   atomic.Int32  // workers that have joined it
	parked atomic.Int32
	wake   chan struct{}
	fault  atomic.Pointer[any] // what a job has panicked with
}

// share is the run of tasks that a worker does first. It gets the same run in
// each phase and frame, and so finds the data in its own cache.
type share struct {
	next atomic.Int64
	end  int64
	_    [112]byte // keeps each cursor on cache lines of its own
}

// New returns a pool of n workers, or of one for each processor if n < 1.
func New(n int) *Pool {
	if n < 1 {
		n = runtime.GOMAXPROCS(0)
	}
	return &Pool{team: &team{shares: make([]share, n), wake: make(chan struct{}, n)}}
}

// Workers returns the number of workers.
func (p *Pool) Workers() int { return len(p.team.shares) }

// Run calls job for each task from 0 to tasks-1 and returns when all are done.
// A job must not call Run. If one panics, Run does, once all workers have stopped.
func (p *Pool) Run(tasks int, job Job) {
	c, workers := p.team, p.Workers()
	if tasks <= 1 || workers == 1 {
		for task := range tasks {
			job(0, task)
		}
		return
	}
	if !p.started {
		p.start()
	}
	for i := range c.shares {
		c.shares[i].next.Store(int64((tasks*i + workers - 1) / workers))
		c.shares[i].end = int64((tasks*(i+1) + workers - 1) / workers)
	}
	c.job = job
	c.rounds++
	c.open.Store(c.rounds)
	for range min(int(c.parked.Load())-len(c.wake), tasks-1) {
		c.wake <- struct{}{}
	}
	defer p.finishRound()
	c.work(0)
}

// finishRound waits for the other workers, also after a panic of the caller's own.
func (p *Pool) finishRound() {
	c := p.team
	c.open.Store(0)
	for spins := 1; c.busy.Load() != 0; spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
	c.job = nil
	runtime.KeepAlive(p)
	if c.fault.Load() != nil {
		panic(*c.fault.Swap(nil))
	}
}

// spinsPerYield lets other goroutines run when workers outnumber processors.
const spinsPerYield = 1 << 14

func (p *Pool) start() {
	p.started = true
	for worker := 1; worker < p.Workers(); worker++ {
		go p.team.serve(worker)
	}
	runtime.AddCleanup(p, func(c *team) { close(c.wake) }, p.team)
}

// work does the worker's own share, then helps with the others.
func (c *team) work(worker int) {
	for i := range c.shares {
		s := &c.shares[(worker+i)%len(c.shares)]
		for task := s.next.Add(1) - 1; task < s.end; task = s.next.Add(1) - 1 {
			c.job(worker, int(task))
		}
	}
}

func (c *team) serve(worker int) {
	for round, alive := c.await(0); alive; round, alive = c.await(round) {
		c.join(worker, round)
	}
}

func (c *team) join(worker int, round uint64) {
	c.busy.Add(1)
	defer c.busy.Add(-1)
	defer c.passOnPanic()
	// Run may have closed the round without having seen this worker.
	if c.open.Load() == round {
		c.work(worker)
	}
}

func (c *team) passOnPanic() {
	if fault := recover(); fault != nil {
		c.fault.CompareAndSwap(nil, new(fault))
	}
}

// await returns the next open round after the last one.
func (c *team) await(last uint64) (round uint64, alive bool) {
	for alive = true; alive; {
		for idle := stopwatch.Start(); idle.Elapsed() < patience; runtime.Gosched() {
			for range spinsPerYield {
				if round := c.open.Load(); round > last {
					return round, true
				}
			}
		}
		c.parked.Add(1)
		if c.open.Load() <= last {
			_, alive = <-c.wake
		}
		c.parked.Add(-1)
	}
	return 0, false
}
