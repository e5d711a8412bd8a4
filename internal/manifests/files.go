package manifests

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/object"
)

// Files is what some files hold.
type Files struct {
	// Objects has the later of two objects with the same ID, as applying both would leave. Replaced has the earlier.
	Objects, Replaced []object.Object
}

// ReadPaths reads files, directories with all that is below them, and "-" for stdin.
func ReadPaths(paths []string, stdin io.Reader, defaultNamespace string) (Files, error) {
	var all Files
	var aliases aliasBudget
	places, total := map[object.ID]int{}, 0
	for _, given := range paths {
		files, err := filesOf(given)
		if err != nil {
			return Files{}, err
		}
		for _, file := range files {
			objects, count, err := readFile(file, stdin, defaultNamespace, &aliases)
			if err != nil {
				return Files{}, err
			}
			total += count
			for _, obj := range objects {
				if i, seen := places[object.IDOf(obj)]; seen {
					all.Replaced = append(all.Replaced, all.Objects[i])
					all.Objects[i] = obj
				} else {
					places[object.IDOf(obj)] = len(all.Objects)
					all.Objects = append(all.Objects, obj)
				}
			}
		}
	}
	if total == 0 { // This happens when the command before ours in a pipe has failed.
		return Files{}, fmt.Errorf("no manifest in %s: the input is empty", strings.Join(paths, ", "))
	}
	return all, nil
}

func filesOf(given string) (files []string, err error) {
	if info, err := os.Stat(given); given == "-" || err != nil || !info.IsDir() {
		return []string{given}, nil // If it cannot be read, opening it gives the error.
	}
	// The separator makes the walk enter a directory that is given by a link.
	root := given + string(filepath.Separator)
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == root:
			return err
		case strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && isManifest(strings.ToLower(entry.Name())):
			files = append(files, file)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: no .yaml, .yml or .json file in this directory", given)
	}
	return files, err
}

func isManifest(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)) && !strings.HasPrefix(name, "kustomization.")
}

func readFile(name string, stdin io.Reader, defaultNamespace string, aliases *aliasBudget) ([]object.Object, int, error) {
	if name == "-" {
		return read("stdin", stdin, defaultNamespace, aliases)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxSize {
		return nil, 0, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	return read(name, file, defaultNamespace, aliases)
}
