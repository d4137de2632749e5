package natives

import (
	"context"
	"io"
	"time"
)

// A pendingRead reads standard input on another goroutine, so that a program that is waiting for
// input can still be cancelled. A read that was abandoned serves the next one.
type pendingRead struct {
	arrival chan chunk // not nil while a read is under way
	chunk
}

type chunk struct {
	data []byte
	err  error
}

func (p *pendingRead) start(from io.Reader) {
	if p.arrival != nil {
		return
	}
	arrival := make(chan chunk, 1)
	p.arrival = arrival
	go func() {
		buffer := make([]byte, 32<<10)
		n, err := io.ReadAtLeast(from, buffer, 1)
		arrival <- chunk{buffer[:n], err}
	}()
}

func (p *pendingRead) isEmpty() bool { return len(p.data) == 0 && p.err == nil }

// fill waits until there is something to take.
func (p *pendingRead) fill(ctx context.Context, from io.Reader) error {
	if !p.isEmpty() {
		return nil
	}
	p.start(from)
	select {
	case p.chunk = <-p.arrival:
		p.arrival = nil
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *pendingRead) take(into []byte) (n int, err error) {
	n = copy(into, p.data)
	p.data, err, p.err = p.data[n:], p.err, nil
	return n, err
}

// available returns how much can be taken without waiting. It gives a read that it starts a moment,
// since input that is already there must count.
func (p *pendingRead) available(from io.Reader) int {
	const moment = 2 * time.Millisecond
	if waiting := p.arrival != nil && len(p.arrival) == 0; !waiting {
		ctx, cancel := context.WithTimeout(context.Background(), moment)
		defer cancel()
		_ = p.fill(ctx, from) // fails only by timing out
	}
	return len(p.data)
}
