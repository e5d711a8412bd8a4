package main

import (
	"context"
	"io"
	"log/slog"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// logLevels stop at verbosity 2: from 8 on, client-go logs the bodies of Secrets.
var logLevels = map[string]slog.Level{"error": slog.LevelError, "info": slog.LevelInfo, "debug": -1, "trace": -2}

// newLogger returns the process's logger, and makes the libraries use it too.
func newLogger(out io.Writer, level, format string) logr.Logger {
	log := leveledLogger(out, logLevels[level], format)
	klog.SetLogger(log)
	// controller-runtime's info lines, one for each failed probe among them, are
	// for debugging. It keeps only a logger's sink, so V(1) would not hide them.
	if level == "info" {
		level = "error"
	}
	ctrllog.SetLogger(leveledLogger(out, logLevels[level], format))
	return log
}

func leveledLogger(out io.Writer, level slog.Level, format string) logr.Logger {
	opts := &slog.HandlerOptions{
		Level: level,
		ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
			if l, ok := attr.Value.Any().(slog.Level); ok && l < slog.LevelInfo {
				return slog.String(attr.Key, slog.LevelDebug.String())
			}
			return attr
		},
	}
	var handler slog.Handler = slog.NewTextHandler(out, opts)
	if format == "json" {
		handler = slog.NewJSONHandler(out, opts)
	}
	return logr.FromSlogHandler(handler)
}

// debugOnly returns a logger that shows at debug level whatever it is given, errors included.
// It is for the manager, whose real failures end the process, and whose election repeats each error every two seconds.
func debugOnly(log logr.Logger) logr.Logger {
	return logr.FromSlogHandler(demoted{logr.ToSlogHandler(log)})
}

type demoted struct{ slog.Handler }

func demote(level slog.Level) slog.Level { return min(level, slog.LevelInfo) - 1 }

func (d demoted) Enabled(ctx context.Context, level slog.Level) bool {
	return d.Handler.Enabled(ctx, demote(level))
}

func (d demoted) Handle(ctx context.Context, record slog.Record) error {
	if !d.Enabled(ctx, record.Level) { // logr does not ask before it logs an error.
		return nil
	}
	record.Level = demote(record.Level)
	return d.Handler.Handle(ctx, record)
}

func (d demoted) WithAttrs(attrs []slog.Attr) slog.Handler {
	return demoted{d.Handler.WithAttrs(attrs)}
}
func (d demoted) WithGroup(name string) slog.Handler { return demoted{d.Handler.WithGroup(name)} }
