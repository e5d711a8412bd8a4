package sandbox

import (
	"context"
	"fmt"
	"os"
	"syscall"
)

// A Backup is a copy of a cluster's etcd data. It is removed with the cluster.
type Backup struct{ dir string }

// BackUp copies etcd's data directory, as a snapshot of its volume would. etcd is paused
// meanwhile, so the copy has every write that was answered before, and no watch breaks.
func (c *Cluster) BackUp() (*Backup, error) {
	dir, err := os.MkdirTemp(c.Dir, "backup-")
	if err != nil {
		return nil, err
	}
	pid, err := c.etcd.pid()
	if err != nil {
		return nil, err
	}
	if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
		return nil, fmt.Errorf("pause etcd: %w", err)
	}
	defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
	if err := os.CopyFS(dir, os.DirFS(c.plane.Etcd.DataDir)); err != nil {
		return nil, fmt.Errorf("copy etcd's data: %w", err)
	}
	return &Backup{dir: dir}, nil
}

// Remove deletes the copy.
func (b *Backup) Remove() error { return os.RemoveAll(b.dir) }

// Restore kills the API server and etcd, puts the backup in place of etcd's data, and starts both
// on their old addresses. Versions then go on from those of the backup: nothing bumps them.
func (c *Cluster) Restore(ctx context.Context, backup *Backup) error {
	c.StopAPIServer()
	c.stopEtcd()
	data := c.plane.Etcd.DataDir
	if err := os.RemoveAll(data); err != nil {
		return err
	}
	if err := os.CopyFS(data, os.DirFS(backup.dir)); err != nil {
		return fmt.Errorf("copy the backup: %w", err)
	}
	if err := c.runEtcd(); err != nil {
		return fmt.Errorf("restart etcd: %w\n%s", err, c.logTail())
	}
	return c.RestartAPIServer(ctx)
}
