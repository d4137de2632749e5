package jit

import (
	"math"
	"runtime"
	"slices"

	"github.com/goblet-jit/goblet/internal/live"
)

// Code that is replaced or freed is retired: no call can enter it any more, but frames may be in it. Each retirement
// advances the machine's epoch. A thread announces the epoch that it has seen when its outermost call begins, and
// again at a checkpoint, where it also pins the retired code on its own stack. Code is released once every busy
// thread has seen its retirement and none pins it. So calls take no lock.
//
// A thread that blocks in a host function reaches no checkpoint. It is parked meanwhile, which lets others pin its
// code for it once too much has piled up.

const backlogLimit = 64

// The states of Thread.parking.
const (
	running = iota
	parked
	beingScanned // by the holder of the machine's lock
)

func (t *Thread) unpark() {
	for t.parking.Load() != running && !t.parking.CompareAndSwap(parked, running) {
		runtime.Gosched()
	}
}

// scanIfParked does a parked thread's pinning for it. It needs the lock.
func (t *Thread) scanIfParked() {
	if t.parking.CompareAndSwap(parked, beingScanned) {
		for f := range t.frames() {
			t.pinned = f.pinIfRetired(t.pinned)
		}
		t.scannedAt = t.machine.epoch.Load()
		t.parking.Store(parked)
	}
}

func (f *frame) pinIfRetired(pinned []*Code) []*Code {
	if f.inGo != nil || f.code.retiredAt == 0 || slices.Contains(pinned, f.code) {
		return pinned
	}
	f.code.pins++
	return append(pinned, f.code)
}

// The epochs of threads that are in no call.
const (
	idle   = 0
	closed = math.MaxUint64
)

// retire needs the lock, and that no cell leads to code any more.
func (m *Machine) retire(code *Code) {
	if code.chunk == nil {
		return
	}
	code.retiredAt = m.epoch.Add(1)
	code.pins++ // until every thread has seen this
	m.retired = append(m.retired, code)
}

// reclaim releases the retired code that it can. It needs the lock.
func (m *Machine) reclaim() {
	if len(m.retired) == 0 {
		return
	}
	seenByAll := uint64(math.MaxUint64)
	for _, t := range m.threads {
		if epoch := t.epoch.Load(); epoch != idle {
			if len(m.retired)%backlogLimit == 0 {
				t.scanIfParked()
			}
			seenByAll = min(seenByAll, max(epoch, t.scannedAt))
		}
	}
	for len(m.retired) > 0 && m.retired[0].retiredAt <= seenByAll {
		m.unpin(m.retired[0])
		m.retired[0], m.retired = nil, m.retired[1:]
	}
}

func (m *Machine) unpin(code *Code) {
	if code.pins--; code.pins == 0 {
		m.unload(code)
	}
}

// checkpoint brings a busy thread up to date with retirements. All of its frames must be suspended.
func (t *Thread) checkpoint() {
	m := t.machine
	if t.epoch.Load() == m.epoch.Load() {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	var pinned []*Code
	var diversions []live.Frame
	for f := range t.frames() {
		pinned = f.pinIfRetired(pinned)
		if f.inGo == nil && f.mustDeoptimize() {
			*f.returnAddress = m.stubs.divert
			diversions = append(diversions, f.Frame)
		}
	}
	t.stack.Diversions = diversions
	t.epoch.Store(m.epoch.Load())
	t.repin(pinned)
}

// becomeIdle ends an outermost call that began at the given epoch.
func (t *Thread) becomeIdle(began uint64) {
	m := t.machine
	if m.epoch.Load() != began {
		t.unpinAll() // while no other call can have the thread, and pins of its own
	}
	t.epoch.Store(idle)
	if m.epoch.Load() != began {
		m.lock.Lock()
		defer m.lock.Unlock()
		if m.reclaim(); m.closed {
			m.pool.closeResidents()
		}
	}
}

func (t *Thread) unpinAll() {
	t.machine.lock.Lock()
	defer t.machine.lock.Unlock()
	t.stack.Diversions = nil
	t.repin(nil)
}

// repin replaces the thread's pins by ones that are already counted. It needs the lock.
func (t *Thread) repin(pinned []*Code) {
	for _, code := range t.pinned {
		t.machine.unpin(code)
	}
	t.pinned = pinned
	t.machine.reclaim()
}
