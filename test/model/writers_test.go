package model

import (
	"slices"
	"sync"
	"testing"
)

// writers change several objects at once, as a cluster's users do, and each object in order.
type writers struct {
	t       *testing.T
	queues  [24]chan func() error
	slots   []*slot // A slot's position here chooses its queue.
	pending sync.WaitGroup
}

func startWriters(t *testing.T) *writers {
	w := &writers{t: t}
	for i := range w.queues {
		queue := make(chan func() error, 16)
		w.queues[i] = queue
		t.Cleanup(func() { close(queue) })
		go func() {
			for write := range queue {
				if err := write(); err != nil {
					t.Error(err)
				}
				w.pending.Done()
			}
		}()
	}
	return w
}

func (w *writers) do(s *slot, write func() error) {
	if !slices.Contains(w.slots, s) {
		w.slots = append(w.slots, s)
	}
	w.pending.Add(1)
	w.queues[slices.Index(w.slots, s)%len(w.queues)] <- write
}

// wait returns when all writes are done, and ends the test if one has failed.
func (w *writers) wait() {
	if w.pending.Wait(); w.t.Failed() {
		w.t.FailNow()
	}
}
