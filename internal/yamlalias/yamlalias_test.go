package yamlalias_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/yamlalias"
)

func TestOnlyAliasesCount(t *testing.T) {
	for text, want := range map[string]int{
		"a: '*.example.com'\nb: x&y":  0,
		"a: &a text\nb: [*a, *a]":     2 * (16 + 4),
		"a: &a {k: v}\nb: {<<: *a}":   3*16 + 2,
		"a: &a x\nb: &b [*a]\nc: *b":  17 + 16 + 17,
		"a: &a [*a]":                  0,
		"a: &a x\nb: &a long\nc: *a ": 16 + 4,
	} {
		growth, err := yamlalias.Measure([]byte(text), 1000)
		require.NoError(t, err)
		assert.Equal(t, yamlalias.Growth{Bytes: want}, growth, text)
	}
}

func TestNestedAliasesAreStoppedAtTheLineThatPassesTheLimit(t *testing.T) {
	text := "l0: &l0 x\n"
	for i := range 200 {
		text += fmt.Sprintf("l%d: &l%[1]d [*l%d, *l%[2]d]\n", i+1, i)
	}
	growth, err := yamlalias.Measure([]byte(text), 1000)
	require.NoError(t, err)
	assert.Equal(t, 6, growth.Line)
}
