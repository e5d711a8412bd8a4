package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/refgate/refgate/test/bench/report"
	"github.com/refgate/refgate/test/sandbox"
)

// saveProfiles runs Refgate once more, since profiling costs it time and memory.
// A CPU profile's length must be given ahead: it is that of the run before.
func (b *bench) saveProfiles(ctx context.Context, r row, refgate *contestant, length time.Duration) error {
	progress("%s: profiling Refgate", r.name)
	addr, err := sandbox.FreeAddr()
	if err != nil {
		return err
	}
	_, port, err := net.SplitHostPort(addr)
	if err != nil {
		return err
	}
	r.refgateArgs = append(slices.Clip(r.refgateArgs), "--profiling", "--diagnostic-server-port="+port)

	save := func(kind, path string) func(context.Context) error {
		return func(ctx context.Context) error {
			for {
				profile, err := get(ctx, "http://"+addr+"/debug/pprof/"+path)
				if err == nil {
					return os.WriteFile(filepath.Join(b.out, r.name+"."+kind+".pprof"), profile, 0o644)
				}
				if !errors.Is(err, syscall.ECONNREFUSED) {
					return err
				}
				if err := pause(ctx, 2*time.Millisecond); err != nil {
					return err
				}
			}
		}
	}
	log, err := os.Create(filepath.Join(b.out, "logs", r.name+"-profile.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	t := &trial{
		options: b.options, site: b.site, row: r, contestant: refgate, cell: &report.Cell{}, log: log,
		beside: save("cpu", fmt.Sprintf("profile?seconds=%.0f", math.Ceil(length.Seconds()))),
		last:   save("heap", "heap?gc=1"),
	}
	ctx, cancel := context.WithTimeout(ctx, length+b.limit)
	defer cancel()
	if err := t.run(ctx); err != nil {
		return fmt.Errorf("%w; see %s", err, log.Name())
	}
	return nil
}
