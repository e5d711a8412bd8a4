package hostlease

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model/ownership"
)

// maxEncoded stays below the 256 KiB that an object's annotations may have.
const maxEncoded = 250 << 10

func lineOf(hold ownership.Hold) string {
	return hold.Namespace + " " + string(hold.Use) + " " + cmp.Or(hold.Host, "*") + "\n"
}

// encode writes a line for each hold, through gzip and base64.
func encode(holds holdSet) string {
	// The two uses of a host compress best next to each other.
	byHost := func(a, b ownership.Hold) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Host, b.Host))
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	for _, hold := range slices.SortedStableFunc(slices.Values(holds.sorted()), byHost) {
		_, _ = io.WriteString(w, lineOf(hold)) // A buffer takes anything.
	}
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func decode(encoded string) (holds []ownership.Hold, err error) {
	if encoded == "" {
		return nil, nil
	}
	r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		if len(fields) != 3 || fields[1] != string(ownership.Routes) && fields[1] != string(ownership.Certificate) {
			return nil, fmt.Errorf("line %d is not a namespace, a use and a host", len(holds)+1)
		}
		holds = append(holds, ownership.NewHold(fields[0], ownership.Use(fields[1]), fields[2]))
	}
	return holds, nil
}

// fit returns as many of the holds as there is room for, and their encoding. It lowers a ceiling on what one
// namespace may have until the rest fits, so only the largest lose any, and those keep what is recorded already.
func fit(wanted, recorded holdSet) (kept holdSet, encoded string) {
	encoded = encode(wanted)
	if len(encoded) <= maxEncoded {
		return wanted, encoded
	}
	var old, added []ownership.Hold
	sizes, ceiling := map[string]int{}, 0
	for _, hold := range wanted.sorted() {
		if recorded[hold] {
			old = append(old, hold)
		} else {
			added = append(added, hold)
		}
		sizes[hold.Namespace] += len(lineOf(hold))
		ceiling = max(ceiling, sizes[hold.Namespace])
	}
	for len(encoded) > maxEncoded {
		ceiling = ceiling * 3 / 4
		kept, sizes = holdSet{}, map[string]int{}
		for _, hold := range slices.Concat(old, added) {
			sizes[hold.Namespace] += len(lineOf(hold))
			if sizes[hold.Namespace] <= ceiling {
				kept[hold] = true
			}
		}
		encoded = encode(kept)
	}
	return kept, encoded
}
