package policy

import (
	"context"
	"sync"
)

// background is the optimizer's goroutine, which exists only while it has tasks.
type background struct {
	mu            sync.Mutex
	waiting, done []*task
	cancel        context.CancelFunc // not nil while the goroutine runs
	running       sync.WaitGroup
}

func (b *background) submit(t *task, compile func(context.Context, *task)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.waiting = append(b.waiting, t); b.cancel != nil {
		return
	}
	var ctx context.Context
	ctx, b.cancel = context.WithCancel(context.Background())
	b.running.Go(func() {
		for t := b.next(nil); t != nil; t = b.next(t) {
			compile(ctx, t)
		}
	})
}

// next hands in a finished task and takes the oldest waiting one, or ends the goroutine.
func (b *background) next(finished *task) (t *task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if finished != nil {
		b.done = append(b.done, finished)
	}
	if len(b.waiting) == 0 {
		b.cancel()
		b.cancel = nil
		return nil
	}
	t, b.waiting = b.waiting[0], b.waiting[1:]
	return t
}

func (b *background) takeFinished() (done []*task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	done, b.done = b.done, nil
	return done
}

func (b *background) stop() {
	b.mu.Lock()
	if b.waiting = nil; b.cancel != nil {
		b.cancel()
	}
	b.mu.Unlock()
	b.running.Wait()
}
