package pluginconfig

import (
	"encoding/json"
	"strings"

	"github.com/refgate/refgate/internal/text"
)

// The memory that the parts of a parsed config take besides their text.
const valueMemory, mappingMemory, memberMemory = 40, 300, 40

// Memory returns about how much memory a config, or the value of a patch, takes once it is parsed. It keeps nothing of it.
func Memory(data []byte) int {
	value, _ := decode(text.UTF8(data)) // What cannot be parsed takes none.
	return memoryOf(value)
}

// PathMemory returns the most that the parents take which [Patch] makes for a path.
func PathMemory(path string) int { return min(strings.Count(path, "/"), maxDepth) * mappingMemory }

func memoryOf(value any) int {
	size := valueMemory
	switch value := value.(type) {
	case Config:
		size += mappingMemory
		for key, member := range value {
			size += memberMemory + len(key) + memoryOf(member)
		}
	case []any:
		for _, item := range value {
			size += memoryOf(item)
		}
	case string:
		size += len(value)
	case json.Number:
		size += len(value)
	}
	return size
}

// Size returns about how many bytes a config has as JSON.
func Size(config Config) int { return sizeOf(config) }

func sizeOf(value any) (size int) {
	switch value := value.(type) {
	case Config:
		for key, member := range value {
			size += TextSize(key) + len(`"":,`) + sizeOf(member)
		}
		return max(size+1, len("{}"))
	case []any:
		for _, item := range value {
			size += sizeOf(item) + len(",")
		}
		return max(size+1, len("[]"))
	case []string:
		for _, item := range value {
			size += TextSize(item) + len(`"",`)
		}
		return max(size+1, len("[]"))
	case string:
		return TextSize(value) + len(`""`)
	case json.Number:
		return len(value)
	case float64, int, int64:
		return 1 // The least, since a size that is too high could turn away a config that fits.
	default:
		return len("null")
	}
}

// Package json escapes these two, and no others outside ASCII.
const lineSeparator, paragraphSeparator = "\u2028", "\u2029"

// TextSize returns how many bytes a text has in JSON, without its quotes.
func TextSize(text string) int {
	size := len(text)
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"', c == '\\', c == '\n', c == '\r', c == '\t':
			size++
		case c < ' ':
			size += len(`\u0000`) - 1
		case c == lineSeparator[0] && (strings.HasPrefix(text[i:], lineSeparator) || strings.HasPrefix(text[i:], paragraphSeparator)):
			size += len(`\u2028`) - len(lineSeparator)
		}
	}
	return size
}
