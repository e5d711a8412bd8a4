package declarative_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	gokong "github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/declarative"
)

func marshal(t *testing.T, c declarative.Config) string {
	t.Helper()
	want, err := json.Marshal(c)
	require.NoError(t, err)
	return `{"_format_version":"3.0",` + string(want[1:])
}

func TestEncodeLeavesOutNoList(t *testing.T) {
	var c declarative.Config
	for _, list := range reflect.ValueOf(&c).Elem().Fields() {
		if list.Kind() == reflect.Slice {
			list.Set(reflect.Append(list, reflect.New(list.Type().Elem().Elem())))
		}
	}
	got, err := c.Encode()
	require.NoError(t, err)
	assert.JSONEq(t, marshal(t, c), string(got))
}

func TestAConfigThatCouldNotBeBuiltIsNotEncoded(t *testing.T) {
	_, err := declarative.Config{Err: assert.AnError}.Redacted().Encode()
	assert.ErrorIs(t, err, assert.AnError)
}

func TestEncoderGivesTheSameBytesWhateverCameBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	name := func() *string { return new(fmt.Sprint("name}", random.IntN(1<<random.IntN(20)))) }
	routes, consumers := make([]*gokong.Route, 8), make([]*declarative.Consumer, 8)
	var encoder declarative.Encoder
	for range 200 {
		routes, consumers = slices.Clone(routes), slices.Clone(consumers)
		routes[random.IntN(len(routes))] = &gokong.Route{Name: name()}
		consumers[random.IntN(len(consumers))] = &declarative.Consumer{KeyAuths: []*gokong.KeyAuth{{Key: name()}}}
		random.Shuffle(len(routes), reflect.Swapper(routes))
		nested := random.IntN(len(routes) + 1)
		c := declarative.Config{
			Services:  []*declarative.Service{{Service: gokong.Service{Name: name()}, Routes: routes[:nested]}},
			Routes:    routes[nested:],
			Consumers: consumers[random.IntN(len(consumers)+1):],
		}
		got, err := encoder.Encode(c)
		require.NoError(t, err)
		require.Equal(t, marshal(t, c), string(got.Bytes()))
	}
}

func TestASmallChangeTakesLittleNewMemory(t *testing.T) {
	config := func(services int) (c declarative.Config) {
		for i := range services {
			c.Services = append(c.Services, &declarative.Service{Service: gokong.Service{Name: new(fmt.Sprintf("%0500d", services-i))}})
		}
		return c
	}
	var encoder declarative.Encoder
	before, err := encoder.Encode(config(5000))
	require.NoError(t, err)
	next := config(5001) // Every entity has a new address, and another place.
	heapBefore := heapInUse()
	after, err := encoder.Encode(next)
	require.NoError(t, err)
	assert.Less(t, heapInUse()-heapBefore, int64(after.Len()/10))
	assert.Greater(t, after.Len(), before.Len())
	assert.Equal(t, marshal(t, next), string(after.Bytes()))
	runtime.KeepAlive(before)
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
