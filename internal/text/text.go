// Package text reads text as editors and shells save it.
package text

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// UTF8 returns data without a byte order mark, converted if the mark says UTF-16.
func UTF8(data []byte) []byte {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		if decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data); err == nil {
			return decoded
		}
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}
