package declarative

import (
	"bufio"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/refgate/refgate/test/standin/schema"
)

// WriteJSON writes the body of a 201. It is several times the size of the config, and
// encoding/json, which sorts every object, would spend longer on it than the load itself takes.
func (e Entities) WriteJSON(w io.Writer) error {
	out := encoder{bufio.NewWriterSize(w, 64<<10)}
	writeObject(out, e, func(records map[string]schema.Record) {
		writeObject(out, records, func(r schema.Record) { out.value(r) })
	})
	return out.w.Flush()
}

// encoder leaves errors to the buffered writer, which keeps the first for Flush.
type encoder struct{ w *bufio.Writer }

func (e encoder) raw(s string) { _, _ = e.w.WriteString(s) }

func writeObject[T any](e encoder, members map[string]T, write func(T)) {
	e.raw("{")
	separator := ""
	for name, member := range members {
		e.raw(separator)
		e.text(name)
		e.raw(":")
		write(member)
		separator = ","
	}
	e.raw("}")
}

func (e encoder) text(s string) {
	if strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' }) {
		quoted, _ := json.Marshal(s) // A string always encodes.
		e.raw(string(quoted))
		return
	}
	e.raw(`"`)
	e.raw(s)
	e.raw(`"`)
}

func (e encoder) value(value any) {
	switch v := value.(type) {
	case schema.Record:
		writeObject(e, v, e.value)
	case []any:
		e.raw("[")
		for i, element := range v {
			if i > 0 {
				e.raw(",")
			}
			e.value(element)
		}
		e.raw("]")
	case string:
		e.text(v)
	case bool:
		e.raw(strconv.FormatBool(v))
	case float64:
		_, _ = e.w.Write(strconv.AppendFloat(e.w.AvailableBuffer(), v, 'f', -1, 64))
	default:
		e.raw("null")
	}
}
