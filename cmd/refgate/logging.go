package main

import (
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
	opts := &slog.HandlerOptions{
		Level: logLevels[level],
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
	log := logr.FromSlogHandler(handler)
	ctrllog.SetLogger(log.V(1))
	klog.SetLogger(log)
	return log
}
