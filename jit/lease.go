package jit

// A Lease is a Thread for one use.
type Lease struct{ *Thread }

// Borrow is NewThread.
func (m *Machine) Borrow() (*Lease, error) {
	t, err := m.NewThread()
	return &Lease{t}, err
}

// Return is Close.
func (l *Lease) Return() { l.Close() }
