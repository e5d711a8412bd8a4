package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// root is found once, so that a later change of directory does no harm.
var root = sync.OnceValues(func() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "hack", "tool.sh")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the sandbox must be started from inside a checkout of Refgate")
		}
		dir = parent
	}
})

// Path returns the absolute path of a file in the checkout. It panics if the
// working directory is outside one.
func Path(elem ...string) string {
	dir, err := root()
	if err != nil {
		panic(err)
	}
	return filepath.Join(dir, filepath.Join(elem...))
}

// Tool returns the path of a program that hack/tool.sh knows, such as kubectl,
// and installs it on first use.
func Tool(name string) (string, error) {
	cmd := exec.Command(Path("hack", "tool.sh"), name)
	cmd.Stderr = os.Stderr // A first installation takes minutes, and says so here.
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("install %s: %w", name, err)
	}
	return strings.TrimSpace(string(out)), nil
}

// Binary returns the path of the refgate binary: $REFGATE_BIN if set, else a
// build of the checkout, made once per process and with the race detector if
// this process has it.
func Binary() (string, error) { return binary() }

var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("REFGATE_BIN"); path != "" {
		return filepath.Abs(path)
	}
	// A fixed path lets the go command skip the link when nothing has changed.
	path, args := Path("bin", "refgate"), []string{"build"}
	if RaceEnabled() {
		path, args = path+"-race", append(args, "-race")
	}
	if _, err := goCommand(Path(), append(args, "-o", path, "./cmd/refgate")...); err != nil {
		return "", err
	}
	return path, nil
})

func goCommand(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

// RaceEnabled reports whether this process, and so the [Binary], has the race detector.
func RaceEnabled() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
