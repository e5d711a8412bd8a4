// Package deadline compares times of which a zero one means never.
package deadline

import "time"

// Earlier returns the earlier of two deadlines.
func Earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
