package cluster

import (
	"bufio"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"
)

// program is what a container runs.
type program string

const (
	refgate program = "Refgate"
	kong    program = "Kong"
	kic     program = "KIC"
	other   program = "something else"
)

func programOf(container corev1.Container) program {
	switch {
	case container.Image == imageRepository+":"+imageTag:
		return refgate
	case container.Name == "ingress-controller":
		return kic
	case container.Name == "kong", container.Name == "proxy":
		return kong
	}
	return other
}

type logLine struct {
	program   program
	pod, text string
}

// logs has every line of every container in the system's namespace, also of the Pods that have gone since.
type logs struct {
	mu    sync.Mutex
	lines []logLine
	// followed has the IDs of the containers that have been seen running.
	followed map[string]bool
	// troubles are restarts, and logs that could not be read.
	troubles []string
}

// followLogs collects the logs until the test ends.
func (c *cluster) followLogs() *logs {
	l := &logs{followed: map[string]bool{}}
	ctx := c.t.Context()
	follow := func(obj any) {
		pod := obj.(*corev1.Pod)
		for _, container := range l.newContainers(pod) {
			go l.read(ctx, c, pod.Name, container)
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(c.core.RESTClient(), "pods", systemNamespace, fields.Everything()),
		ObjectType:    &corev1.Pod{},
		Handler:       cache.ResourceEventHandlerFuncs{AddFunc: follow, UpdateFunc: func(_, obj any) { follow(obj) }},
	})
	go informer.RunWithContext(ctx)
	c.t.Cleanup(func() {
		if c.t.Failed() {
			c.t.Logf("The log of Refgate:\n%s", strings.Join(l.matching(refgate, ""), "\n"))
		}
	})
	return l
}

// newContainers returns the containers of a Pod that run, and did not before.
func (l *logs) newContainers(pod *corev1.Pod) (containers []corev1.Container) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, status := range pod.Status.ContainerStatuses {
		if status.State.Running == nil || l.followed[status.ContainerID] {
			continue
		}
		l.followed[status.ContainerID] = true
		for _, container := range pod.Spec.Containers {
			if container.Name != status.Name {
				continue
			}
			containers = append(containers, container)
			if status.RestartCount > 0 && programOf(container) != kic {
				l.troubles = append(l.troubles, fmt.Sprintf("%s restarted in %s: %s", status.Name, pod.Name, &status.LastTerminationState))
			}
		}
	}
	return containers
}

func (l *logs) read(ctx context.Context, c *cluster, pod string, container corev1.Container) {
	stream, err := c.core.Pods(systemNamespace).GetLogs(pod, &corev1.PodLogOptions{Container: container.Name, Follow: true}).Stream(ctx)
	if err == nil {
		defer stream.Close()
		scanner := bufio.NewScanner(stream)
		scanner.Buffer(nil, 1<<20)
		for scanner.Scan() {
			l.mu.Lock()
			l.lines = append(l.lines, logLine{programOf(container), pod, scanner.Text()})
			l.mu.Unlock()
		}
		err = scanner.Err()
	}
	if err != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.troubles = append(l.troubles, fmt.Sprintf("the log of %s in %s: %v", container.Name, pod, err))
	}
}

// matching returns a program's lines that match a pattern, each after the name of its Pod.
func (l *logs) matching(of program, pattern string) (found []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	matcher := regexp.MustCompile(pattern)
	for _, line := range l.lines {
		if line.program == of && matcher.MatchString(line.text) {
			found = append(found, line.pod+": "+line.text)
		}
	}
	return found
}

func (l *logs) hasRun(what program, pod string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.lines, func(line logLine) bool { return line.program == what && line.pod == pod })
}

const kongErrors = `\[(error|crit|alert|emerg)\]`

// requireRefgateIsFine checks that Refgate has logged no error, and that neither it nor Kong has been restarted.
func (c *cluster) requireRefgateIsFine(l *logs) {
	c.t.Helper()
	require.NotEmpty(c.t, l.matching(refgate, "level=INFO"), "Refgate's log was not read, or has another format")
	require.NotEmpty(c.t, l.matching(kong, `\[notice\]`), "Kong's log was not read, or has another format")
	assert.Empty(c.t, l.matching(refgate, "level=(ERROR|WARN)|panic"))
	l.mu.Lock()
	defer l.mu.Unlock()
	assert.Empty(c.t, l.troubles)
}

// requireHealthy checks the logs, and that there is no Warning Event about Refgate or Kong, but with an expected reason.
func (c *cluster) requireHealthy(l *logs, expectedReasons ...string) {
	c.t.Helper()
	c.requireRefgateIsFine(l)
	assert.Empty(c.t, l.matching(kong, kongErrors))
	events, err := c.core.Events(systemNamespace).List(c.t.Context(), metav1.ListOptions{FieldSelector: "type=Warning"})
	require.NoError(c.t, err)
	for _, event := range events.Items {
		// The kubelet reports each readiness probe of a Pod that is still starting, or has stopped.
		isProbe := strings.HasPrefix(event.Message, "Readiness probe")
		if !isProbe && !slices.Contains(expectedReasons, event.Reason) && !l.hasRun(kic, event.InvolvedObject.Name) {
			assert.Fail(c.t, "a Warning Event", "%s on %s: %s", event.Reason, event.InvolvedObject.Name, event.Message)
		}
	}
}
