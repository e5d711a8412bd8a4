package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAddressThatTwoChangesShareMattersOnlyIfTheyConnectDifferently(t *testing.T) {
	gains := TargetChange{To: []Target{{Address: "10.0.0.1:80"}}}
	changeOnlyTargets := func(first, second string) bool {
		served := Served{Backends: []*Backend{{Protocol: first}, {Protocol: second}}}
		return ChangeOnlyTargets(served.Upstreams(), map[int]TargetChange{0: gains, 1: gains}, nil)
	}
	assert.True(t, changeOnlyTargets(ProtocolHTTP, ProtocolHTTP))
	assert.False(t, changeOnlyTargets(ProtocolHTTP, ProtocolGRPC))
}
