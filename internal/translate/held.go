package translate

import (
	"errors"
	"fmt"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Retained is the last good version of the key pairs and plugins in a config. It
// keeps them in service through a bad edit, and lives in memory only.
type Retained struct {
	keyPairs map[reftrack.Ref]*keyPair
	plugins  map[object.ID]*plugin
}

const retainedNote = "the last good version is retained, in memory only: a restart of the controller loses it"

// unavailableError is a reference that has no content for us, as opposed to bad
// content. Nothing is retained in its place: deleting a Secret revokes it.
type unavailableError struct{ error }

func isUnavailable(err error) bool {
	return errors.As(err, &unavailableError{})
}

// read returns a Secret or ConfigMap that referrer has declared, or an unavailableError.
func (t *translator) read(referrer object.Object, ref reftrack.Ref) (reftrack.Result, error) {
	id := object.IDOf(referrer)
	result, declared := t.Snapshot.Resolve(id, ref)
	if t.OnRead != nil {
		t.OnRead(id, ref, declared)
	}
	if !declared {
		return result, unavailableError{fmt.Errorf("%s was not fetched, which is a bug in Refgate", ref)}
	}
	if err := Unavailable(result); err != nil {
		return result, unavailableError{err}
	}
	if result.Err != nil {
		t.advise(referrer, "%s cannot be refreshed, so the copy read earlier is used: %v", ref, result.Err)
	}
	return result, nil
}

// Unavailable says why a reference has no content, or returns nil if it has.
func Unavailable(result reftrack.Result) error {
	switch result.State {
	case reftrack.Present:
		return nil
	case reftrack.Absent:
		return fmt.Errorf("%s does not exist", result.Ref)
	case reftrack.Forbidden:
		return fmt.Errorf("access to %s is forbidden: %w", result.Ref, result.Err)
	case reftrack.OverBudget:
		return fmt.Errorf("%s is %w", result.Ref, result.Err)
	default:
		return fmt.Errorf("%s could not be read yet", result.Ref)
	}
}
