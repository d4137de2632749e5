package natives

import (
	"time"

	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/vm"
)

var threadNatives = table{
	{"start", func(*System, args) (value, error) { return 0, class.Unsupported("threads (Thread.start)") }},
	{"holdsLock", func(_ *System, a args) (value, error) {
		if a.Ref(0) == heap.Null {
			return 0, errNull
		}
		return vm.Bool(a.Ref(0).Locks() > 0), nil
	}},
	{"getNextThreadIdOffset", func(s *System, _ args) (value, error) {
		counter := s.Heap.Metadata.Allocate(8)
		*heap.Field[int64](heap.Ref(counter), 0) = 4 // a JVM keeps the first few for itself
		return value(counter), nil
	}},
	{"yield", nothing},
	{"setPriority", nothing},
	{"interrupt", nothing},
	{"clearInterruptEvent", nothing},
	{"setNativeName", nothing},
	{"ensureMaterializedForStackWalk", nothing},
	{"findScopedValueBindings", nothing},
	{"init", nothing},
	{"current", yes},
	{"signal", nothing},
	{"supportPendingSignals", nothing},
}

func requireMonitor(_ *System, a args) (value, error) {
	if a.Ref(0).Locks() == 0 {
		return 0, vm.Exception(vm.IllegalMonitorStateException, "current thread is not owner")
	}
	return 0, nil
}

// wait can only time out, since no other thread could notify.
func wait(s *System, a args) (value, error) {
	if a.Long(1) < 0 {
		return 0, vm.Exception(vm.IllegalArgumentException, "timeout value is negative")
	}
	if _, err := requireMonitor(s, a); err != nil {
		return 0, err
	}
	if a.Long(1) == 0 {
		return 0, errBlocked
	}
	return 0, s.sleep(time.Duration(min(a.Long(1), maxMillis)) * time.Millisecond)
}

const maxMillis = int64(1<<63-1) / int64(time.Millisecond)

var errBlocked = class.Unsupported("threads (waiting for another thread, which would never end)")

func park(s *System, a args) (value, error) {
	switch absolute, when := a.Bool(0), a.Long(1); {
	case absolute:
		return 0, s.sleep(time.Until(time.UnixMilli(when)))
	case when == 0:
		return 0, errBlocked
	default:
		return 0, s.sleep(time.Duration(when))
	}
}

func (s *System) sleep(d time.Duration) error {
	ctx := s.Thread.Context()
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
