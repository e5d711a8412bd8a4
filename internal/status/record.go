package status

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	typedcoordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"

	"github.com/refgate/refgate/internal/model"
)

const (
	recordAnnotation = "refgate/open-warnings"
	// maxRecordBytes stays below the 256 KiB that an object's annotations may have.
	maxRecordBytes = 200 << 10
	// recordCutShort is the last line of a record that has no room for all warnings.
	recordCutShort = "...\n"
	// unknownText differs from the text of every record.
	unknownText = "?"
)

// record tells a process which Warnings an earlier one left open. It could not otherwise know what
// was repaired before it started, since the role of Kong's chart does not allow listing Events.
type record struct {
	warnings []recordedWarning
	// complete is false if other Warnings may be open too.
	complete bool
}

// recordedWarning is one line of the record. It has no name and no message, which keeps it short.
type recordedWarning struct {
	uid      types.UID
	digest   string
	severity model.Severity
	fleet    string
}

// recordLease stores the record. Nobody holds it: a Lease is just the one kind of object that every install may write and read.
type recordLease struct {
	client typedcoordinationv1.LeaseInterface
	name   string
	// text is what this process last read or wrote.
	text string
	// doubted is set when the Lease may have lost that text.
	doubted atomic.Bool
}

func (r *recordLease) String() string { return "Lease " + r.name }

func (r *recordLease) load(ctx context.Context) (record, error) {
	lease, err := r.client.Get(ctx, r.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return record{complete: true}, nil
	}
	if err != nil {
		return record{}, err
	}
	r.text = lease.Annotations[recordAnnotation]
	return parseRecord(r.text), nil
}

// save makes no request if this process has nothing new to say. So sidecars, which share a record, cannot fight over it.
func (r *recordLease) save(ctx context.Context, list []recordedWarning) error {
	text := formatRecord(list)
	if doubted := r.doubted.Swap(false); doubted {
		r.text = unknownText
	}
	if text == r.text {
		return nil
	}
	lease, err := r.client.Get(ctx, r.name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		meta := metav1.ObjectMeta{Name: r.name, Annotations: map[string]string{recordAnnotation: text}}
		_, err = r.client.Create(ctx, &coordinationv1.Lease{ObjectMeta: meta}, metav1.CreateOptions{})
	case err == nil && lease.Annotations[recordAnnotation] != text:
		metav1.SetMetaDataAnnotation(&lease.ObjectMeta, recordAnnotation, text)
		_, err = r.client.Update(ctx, lease, metav1.UpdateOptions{})
	}
	if apierrors.IsAlreadyExists(err) { // Another sidecar was quicker. That is a conflict to retry, and no failure to log.
		return apierrors.NewConflict(coordinationv1.Resource("leases"), r.name, err)
	}
	if err == nil {
		r.text = text
	}
	return err
}

// formatRecord gives the same text for the same warnings. If there are too many, advice is left out first.
func formatRecord(list []recordedWarning) string {
	lines := make([]string, len(list))
	for i, w := range list {
		lines[i] = fmt.Sprintf("%d %s %s %s\n", w.severity, w.uid, w.digest, w.fleet)
	}
	slices.Sort(lines)
	var text strings.Builder
	for _, line := range lines {
		if text.Len()+len(line) > maxRecordBytes {
			text.WriteString(recordCutShort)
			break
		}
		text.WriteString(line)
	}
	return text.String()
}

// parseRecord skips the lines that it does not understand, and then calls the record incomplete.
func parseRecord(text string) record {
	parsed := record{complete: true}
	for line := range strings.Lines(text) {
		var w recordedWarning
		_, err := fmt.Sscanf(line, "%d %s %16s %s\n", &w.severity, &w.uid, &w.digest, &w.fleet)
		if err != nil {
			parsed.complete = false
			continue
		}
		parsed.warnings = append(parsed.warnings, w)
	}
	return parsed
}
