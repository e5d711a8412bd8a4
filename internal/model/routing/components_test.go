package routing

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestComponentsComeAfterThoseThatTheyLeadTo(t *testing.T) {
	edges := map[rune]string{'a': "bf", 'b': "c", 'c': "db", 'd': "e", 'e': "e", 'f': "dg", 'g': "a", 'h': "c"}
	var got []string
	for _, component := range components([]rune("ah"), func(n rune) []rune { return []rune(edges[n]) }) {
		got = append(got, string(component))
	}
	assert.Equal(t, []string{"e", "d", "bc", "afg", "h"}, got)
}
