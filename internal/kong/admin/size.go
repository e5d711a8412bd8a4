package admin

import (
	"math"
	"strconv"
	"strings"
)

// sizeSettings are those of Kong's settings that limit the size of a config.
type sizeSettings struct {
	MaxBody    nginxSize `json:"nginx_admin_client_max_body_size"`
	BodyBuffer nginxSize `json:"nginx_admin_client_body_buffer_size"`
	LMDB       nginxSize `json:"lmdb_map_size"`
}

// maxConfigBytes returns the size above which no config can be loaded, or zero if the settings do not tell.
//
// A body that outgrows the buffer goes into a file, where Kong does not look. Over HTTP/1.1 nginx stretches the
// buffer by a quarter first. LMDB fills up well before its size, at a point that only a load shows.
func (s sizeSettings) maxConfigBytes() (limit int64) {
	for _, size := range []nginxSize{s.MaxBody, s.BodyBuffer + s.BodyBuffer/4, s.LMDB} {
		if size > 0 && (limit == 0 || int64(size) < limit) {
			limit = int64(size)
		}
	}
	return limit
}

// nginxSize is a number of bytes, written as in "10m". It is zero for no limit, and for a value that cannot be read.
type nginxSize int64

func (n *nginxSize) UnmarshalJSON(data []byte) error {
	text, unit := strings.ToLower(strings.Trim(string(data), `"`)), int64(1)
	for suffix, bytes := range map[string]int64{"k": 1 << 10, "m": 1 << 20, "g": 1 << 30} {
		if number, ok := strings.CutSuffix(text, suffix); ok {
			text, unit = number, bytes
			break
		}
	}
	if number, err := strconv.ParseInt(text, 10, 64); err == nil && number > 0 && number < math.MaxInt64/4/unit {
		*n = nginxSize(number * unit)
	}
	return nil
}
