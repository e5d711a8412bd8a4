package admin

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheLowestOfKongsSettingsLimitsAConfig(t *testing.T) {
	for name, c := range map[string]struct {
		body, buffer, lmdb string
		want               int64
	}{
		"defaults":                 {`"10m"`, `"10m"`, `"2048m"`, 10 << 20},
		"only the body is raised":  {`"64M"`, `"8m"`, `"2048m"`, 10 << 20},
		"no limit on the body":     {`"0"`, `"4096k"`, `"2048m"`, 5 << 20},
		"a small database":         {`"1g"`, `"1g"`, `"128m"`, 128 << 20},
		"plain numbers":            {`2000`, `"4000"`, `null`, 2000},
		"nothing that can be read": {`"lots"`, `{}`, `"99999999999999g"`, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var d Description
			require.NoError(t, json.Unmarshal(fmt.Appendf(nil, `{"configuration": {"nginx_admin_client_max_body_size": %s,
				"nginx_admin_client_body_buffer_size": %s, "lmdb_map_size": %s}}`, c.body, c.buffer, c.lmdb), &d))
			require.Equal(t, c.want, d.Profile().MaxConfigBytes)
		})
	}
}
