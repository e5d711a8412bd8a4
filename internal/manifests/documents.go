package manifests

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/text"
	"github.com/refgate/refgate/internal/yamlalias"
)

var (
	newline = []byte("\n")
	bom     = []byte("\uFEFF")
)

// toUTF8 undoes what editors and PowerShell do to a text file.
func toUTF8(raw []byte) []byte {
	return plainLines(text.UTF8(markUTF16(raw)))
}

// markUTF16 adds a byte order mark to UTF-16 that lacks one, since x/text recognises UTF-16 only by its mark.
// A manifest starts with an ASCII character, so in UTF-16 one of its first two bytes is zero.
func markUTF16(raw []byte) []byte {
	switch {
	case len(raw) >= 2 && raw[0] != 0 && raw[1] == 0:
		return append([]byte{0xFF, 0xFE}, raw...)
	case len(raw) >= 2 && raw[0] == 0 && raw[1] != 0:
		return append([]byte{0xFE, 0xFF}, raw...)
	}
	return raw
}

func plainLines(content []byte) []byte {
	content = bytes.ReplaceAll(content, []byte("\r\n"), newline)
	content = bytes.ReplaceAll(content, []byte("\r"), newline)
	// Files that were joined with cat each bring their own mark, and one that was converted may start with two.
	content = bytes.ReplaceAll(content, append([]byte("\n"), bom...), newline)
	return bytes.TrimPrefix(content, bom)
}

// document is one YAML document or JSON value of a file.
type document struct {
	text []byte
	line int // Where it starts, from 1.
}

// documents splits a file at YAML's markers, and between JSON values.
func documents(text []byte) iter.Seq[document] {
	return func(yield func(document) bool) {
		start, end, firstLine, line := 0, 0, 1, 0
		for current := range bytes.Lines(text) {
			line++
			if isMarker(current) {
				if !splitJSON(document{text[start:end], firstLine}, yield) {
					return
				}
				start, firstLine = end+len("---"), line
			} else if current[0] == '%' && len(bytes.TrimSpace(text[start:end])) == 0 { // A directive, such as %YAML.
				start, firstLine = end+len(current), line+1
			}
			end += len(current)
		}
		splitJSON(document{text[start:], firstLine}, yield)
	}
}

func isMarker(line []byte) bool {
	return (bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))) &&
		(len(line) == 3 || strings.ContainsRune(" \t\n", rune(line[3])))
}

// splitJSON yields each JSON value that doc starts with, and then whatever is left.
func splitJSON(doc document, yield func(document) bool) bool {
	for {
		trimmed := bytes.TrimLeft(doc.text, " \t\n")
		decoder := json.NewDecoder(bytes.NewReader(trimmed))
		if !bytes.HasPrefix(trimmed, []byte("{")) || decoder.Decode(new(json.RawMessage)) != nil {
			return yield(doc)
		}
		end := len(doc.text) - len(trimmed) + int(decoder.InputOffset())
		if !yield(document{doc.text[:end], doc.line}) {
			return false
		}
		doc = document{doc.text[end:], doc.line + bytes.Count(doc.text[:end], newline)}
	}
}

// parse reads the document by YAML 1.1's rules, as kubectl does.
func (d document) parse(aliases *aliasBudget) (any, *documentError) {
	if len(bytes.TrimSpace(d.text)) == 0 {
		return nil, nil
	}
	line := 0
	for text := range bytes.Lines(d.text) {
		line++
		if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
			return nil, &documentError{line: line, message: "not text in UTF-8 or UTF-16: save the file as UTF-8"}
		}
	}
	if bad := aliases.spend(d); bad != nil {
		return nil, bad
	}
	encoded, err := d.toJSON()
	if err != nil {
		return nil, d.syntaxError(err)
	}
	value, err := decodeJSON(encoded)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, errorAt(nil, "%v", err)
	}
	return value, nil
}

// maxAliased is the most bytes that YAML aliases may add to all the files of one command.
const maxAliased = 8 << 20

// aliasBudget counts what aliases have added so far.
type aliasBudget struct{ spent int }

func (b *aliasBudget) spend(d document) *documentError {
	if json.Valid(d.text) {
		return nil
	}
	growth, err := yamlalias.Measure(d.text, maxAliased-b.spent)
	switch {
	case err != nil:
		return d.syntaxError(err)
	case growth.Line > 0:
		message := fmt.Sprintf("YAML aliases add more than the limit of %d MiB to the input: repeat less", maxAliased>>20)
		return &documentError{line: growth.Line, message: message}
	}
	b.spent += growth.Bytes
	return nil
}

func (d document) toJSON() ([]byte, error) {
	switch {
	case json.Valid(d.text): // JSON has escapes that YAML 1.1 lacks.
		return d.text, nil
	case bytes.Contains(d.text, []byte("<<:")): // The strict parser takes an override of a merged key for a duplicate.
		return yaml.YAMLToJSON(d.text)
	default:
		return yaml.YAMLToJSONStrict(d.text)
	}
}

var (
	errorWithLine   = regexp.MustCompile(`line (\d+): (.*)`)
	unknownAnchor   = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	webPageLeftover = regexp.MustCompile("(?m)^(```| *(-|[\\w./-]+:)?\u00a0)")
)

// syntaxError passes on only those of the parser's messages that cannot quote a Secret's value.
func (d document) syntaxError(err error) *documentError {
	lineWith := func(text string) int {
		before, _, _ := bytes.Cut(d.text, []byte(text))
		return 1 + bytes.Count(before, newline)
	}
	// Text copied from a web page brings Markdown fences and non-breaking spaces, and the parser's errors name neither.
	if at := webPageLeftover.FindIndex(d.text); at != nil {
		line := 1 + bytes.Count(d.text[:at[0]], newline)
		return &documentError{line: line, message: "invalid YAML: remove the Markdown fence or non-breaking space on this line"}
	}
	if match := errorWithLine.FindStringSubmatch(err.Error()); match != nil {
		line, _ := strconv.Atoi(match[1])
		if key, repeated := strings.CutSuffix(match[2], " already set in map"); repeated {
			return &documentError{line: line, message: key + " is given twice; if a new object starts here, put --- before it"}
		}
		lines := bytes.Split(d.text, newline)
		if 0 < line && line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[line-1], " "), []byte("\t")) {
			return &documentError{line: line, message: "invalid YAML: indent with spaces, not tabs"}
		}
		return &documentError{line: line, message: "invalid YAML: " + match[2]}
	}
	if match := unknownAnchor.FindStringSubmatch(err.Error()); match != nil {
		line := lineWith("*" + match[1])
		return &documentError{line: line, message: "invalid YAML: a value that starts with * needs quotes, or an anchor of that name"}
	}
	if bytes.Contains(d.text, []byte("{{")) {
		return &documentError{line: lineWith("{{"), message: "invalid YAML: a template has to be rendered first"}
	}
	return errorAt(nil, "invalid YAML")
}
