package manifests

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

var (
	newline = []byte("\n")
	bom     = []byte("\uFEFF")
)

// toUTF8 undoes what editors and PowerShell do to a text file.
func toUTF8(raw []byte) []byte {
	var order unicode.Endianness
	switch {
	case len(raw) < 2:
		return raw
	case raw[0] == 0xFF && raw[1] == 0xFE, raw[0] != 0 && raw[1] == 0:
		order = unicode.LittleEndian
	case raw[0] == 0xFE && raw[1] == 0xFF, raw[0] == 0 && raw[1] != 0:
		order = unicode.BigEndian
	default:
		return plainLines(raw)
	}
	text, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(raw)
	if err != nil {
		return raw // Parsing will say that it is not text.
	}
	return plainLines(text)
}

func plainLines(text []byte) []byte {
	text = bytes.ReplaceAll(text, []byte("\r\n"), newline)
	text = bytes.ReplaceAll(text, []byte("\r"), newline)
	// Files that were joined with cat each bring their own mark.
	text = bytes.ReplaceAll(text, append([]byte("\n"), bom...), newline)
	return bytes.TrimPrefix(text, bom)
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
func (d document) parse() (any, *fault) {
	if len(bytes.TrimSpace(d.text)) == 0 {
		return nil, nil
	}
	line := 0
	for text := range bytes.Lines(d.text) {
		if line++; !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
			return nil, &fault{line: line, message: "not text in UTF-8 or UTF-16: save the file as UTF-8"}
		}
	}
	encoded, err := d.toJSON()
	if err != nil {
		return nil, d.syntaxFault(err)
	}
	value, err := decodeJSON(encoded)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, faultAt(nil, "%v", err)
	}
	return value, nil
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
	placedError   = regexp.MustCompile(`line (\d+): (.*)`)
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	pasted        = regexp.MustCompile("(?m)^(```| *(-|[\\w./-]+:)?\u00a0)")
)

// syntaxFault passes on only those of the parser's messages that cannot quote a Secret's value.
func (d document) syntaxFault(err error) *fault {
	lineWith := func(text string) int {
		before, _, _ := bytes.Cut(d.text, []byte(text))
		return 1 + bytes.Count(before, newline)
	}
	// The parser's words for what copying from a web page leaves do not name it.
	if at := pasted.FindIndex(d.text); at != nil {
		return &fault{line: 1 + bytes.Count(d.text[:at[0]], newline), message: "invalid YAML: remove the Markdown fence or non-breaking space on this line"}
	}
	if match := placedError.FindStringSubmatch(err.Error()); match != nil {
		line, _ := strconv.Atoi(match[1])
		if key, repeated := strings.CutSuffix(match[2], " already set in map"); repeated {
			return &fault{line: line, message: key + " is given twice; if a new object starts here, put --- before it"}
		}
		if lines := bytes.Split(d.text, newline); 0 < line && line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[line-1], " "), []byte("\t")) {
			return &fault{line: line, message: "invalid YAML: indent with spaces, not tabs"}
		}
		return &fault{line: line, message: "invalid YAML: " + match[2]}
	}
	if match := unknownAnchor.FindStringSubmatch(err.Error()); match != nil {
		return &fault{line: lineWith("*" + match[1]), message: "invalid YAML: a value that starts with * needs quotes, or an anchor of that name"}
	}
	if bytes.Contains(d.text, []byte("{{")) {
		return &fault{line: lineWith("{{"), message: "invalid YAML: a template has to be rendered first"}
	}
	return faultAt(nil, "invalid YAML")
}
