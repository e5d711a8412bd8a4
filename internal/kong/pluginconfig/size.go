package pluginconfig

import "encoding/json"

// Size returns about how many bytes a config has as JSON.
func Size(config Config) int { return sizeOf(config, TextSize) }

// UnescapedSize is Size without the escapes, and so without reading any text.
func UnescapedSize(config Config) int {
	return sizeOf(config, func(text string) int { return len(text) })
}

func sizeOf(value any, textSize func(string) int) (size int) {
	switch value := value.(type) {
	case Config:
		for key, member := range value {
			size += textSize(key) + len(`"":,`) + sizeOf(member, textSize)
		}
		return max(size+1, len("{}"))
	case []any:
		for _, item := range value {
			size += sizeOf(item, textSize) + len(",")
		}
		return max(size+1, len("[]"))
	case []string:
		for _, item := range value {
			size += textSize(item) + len(`"",`)
		}
		return max(size+1, len("[]"))
	case string:
		return textSize(value) + len(`""`)
	case json.Number:
		return len(value)
	case float64, int, int64:
		return 1 // The least, since a size that is too high could turn away a config that fits.
	default:
		return len("null")
	}
}

// TextSize returns how many bytes a text has in JSON, without its quotes.
func TextSize(text string) int {
	size := len(text)
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"', c == '\\', c == '\n', c == '\r', c == '\t':
			size++
		case c < ' ':
			size += len(`\u0000`) - 1
		}
	}
	return size
}
