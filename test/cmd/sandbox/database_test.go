package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

func TestChooseDatabase(t *testing.T) {
	var options gateway.Options
	require.NoError(t, chooseDatabase("off", "http://127.0.0.1:8001", &options))
	assert.False(t, options.Database)
	require.ErrorContains(t, chooseDatabase("mysql", "", &options), "must be postgres or off")
	require.ErrorContains(t, chooseDatabase("postgres", "http://127.0.0.1:8001", &options), "both set")

	require.NoError(t, chooseDatabase("postgres", "", &options))
	assert.True(t, options.Database)
	assert.Equal(t, gateway.KongDefaultFrequency, options.WorkerStateUpdateFrequency)
}
