package entity

import (
	"fmt"
	"slices"
	"strings"
)

// maxIndexed is a little under the most that PostgreSQL is sure to take in one entry of an index.
const maxIndexed = 2600

// indexed are the fields that Kong's tables have an index on, and whose length Kong does not check.
var indexed = []string{"name", "username", "custom_id", "key", "group", "client_id", "instance_name"}

// CheckStorable returns an error if PostgreSQL would not take the entity. Kong would
// answer that with a 500, which could not be told from a failure of the database.
func (f Fields) CheckStorable(kind Kind) error {
	isTooLong := func(value string) bool { return len(value) > maxIndexed }
	for _, name := range indexed {
		if isTooLong(f.text(name)) && kind != Certificate { // That one's key is a private key.
			return fmt.Errorf("its %s is longer than %d bytes", name, maxIndexed)
		}
	}
	switch {
	case slices.ContainsFunc(f.Tags(), isTooLong):
		return fmt.Errorf("one of its tags is longer than %d bytes", maxIndexed)
	case hasNUL(map[string]any(f)):
		return fmt.Errorf("it has the character %U", 0)
	}
	return nil
}

func hasNUL(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.ContainsRune(v, 0)
	case []any:
		return slices.ContainsFunc(v, hasNUL)
	case map[string]any:
		for name, field := range v {
			if hasNUL(name) || hasNUL(field) {
				return true
			}
		}
	}
	return false
}
