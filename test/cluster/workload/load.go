package workload

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"
)

const (
	// senders is the number of requests that can be in flight. Half of the senders keep their connections open.
	senders = 4
	// sendInterval is for one sender, so the load is 80 requests a second.
	sendInterval = 50 * time.Millisecond
	// longestLoad ends a load whose test has died.
	longestLoad = 20 * time.Minute
	maxExamples = 10
)

// Report counts the requests of a load. One has failed unless it got a 200.
type Report struct {
	Sent, Failed int
	// Examples describe the first failures.
	Examples []string
}

type load struct {
	stop    context.CancelFunc
	sending sync.WaitGroup

	mu    sync.Mutex
	soFar Report
}

func startLoad(request Request) *load {
	ctx, stop := context.WithTimeout(context.Background(), longestLoad)
	l := &load{stop: stop}
	for i := range senders {
		client := request.newClient(i%2 == 0)
		l.sending.Go(func() {
			defer client.CloseIdleConnections()
			for tick := time.Tick(sendInterval); ctx.Err() == nil; <-tick {
				l.count(request.send(client))
			}
		})
	}
	return l
}

func (l *load) count(answer Answer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.soFar.Sent++
	if answer.Status == http.StatusOK {
		return
	}
	l.soFar.Failed++
	if len(l.soFar.Examples) < maxExamples {
		l.soFar.Examples = append(l.soFar.Examples, fmt.Sprint(time.Now().Format(time.StampMilli), " ", answer.Status, " ", answer.Body))
	}
}

// end waits for the requests in flight, so that one which hangs is counted.
func (l *load) end() {
	l.stop()
	l.sending.Wait()
}

func (l *load) report() Report {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.soFar
}
