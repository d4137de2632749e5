//go:build !linux

package offheap

func includeInDumps([]byte, bool) {}

// PreferHugePages has an effect on Linux only.
func (r *Region) PreferHugePages(uint64) {}

// AvoidHugePages has an effect on Linux only.
func (r *Region) AvoidHugePages() {}
