package declarative

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/maphash"

	gokong "github.com/kong/go-kong/kong"
)

// A piece of a document ends after about so many entities, or once it has so many bytes.
const entitiesPerPiece, maxPieceBytes = 16, 64 << 10

var pieceSeed = maphash.MakeSeed()

// Encode returns the document as compact JSON. Equal configs give equal bytes.
func (c Config) Encode() ([]byte, error) {
	document, err := new(Encoder).Encode(c)
	return document.Bytes(), err
}

// Encoder encodes one version of a config after another. Entities come by the thousand, so a list, route, upstream
// or consumer that was in the last document is taken from there. They are known by their addresses, so no list and
// no entity may be changed once it has been encoded.
type Encoder struct {
	// similar has the pieces that the next document may share.
	similar Document
	lists   map[string]*encodedList
}

// NewEncoder returns an encoder whose first document shares what it can with another.
func NewEncoder(similar Document) *Encoder { return &Encoder{similar: similar} }

// encodedList is one of the top-level lists of a document.
type encodedList struct {
	// start is the address of the list's first item. With the length, it tells that a list is the very same.
	start  any
	length int
	pieces [][]byte
	// texts has the part of the pieces for each entity that is worth finding again, by its address.
	texts map[any][]byte
}

// Encode returns the bytes that Config.Encode does.
func (e *Encoder) Encode(c Config) (Document, error) {
	if c.Err != nil {
		return Document{}, c.Err
	}
	if len(c.Services)+len(c.Routes)+len(c.Upstreams)+len(c.Certificates)+
		len(c.CACertificates)+len(c.Consumers)+len(c.Plugins)+len(c.Vaults) == 0 {
		// A Kong with no entities never turns ready. KIC sends the same placeholder.
		c.Upstreams = []*Upstream{{Upstream: gokong.Upstream{Name: new("kong")}}}
	}
	w := newWriter(e)
	w.pieces = append(w.pieces, []byte(`{"_format_version":"3.0"`))
	addList(w, "services", c.Services, writeService)
	addList(w, "routes", c.Routes, copyOrWrite)
	addList(w, "upstreams", c.Upstreams, copyOrWrite)
	addList(w, "certificates", c.Certificates, write)
	addList(w, "snis", c.SNIs, write)
	addList(w, "ca_certificates", c.CACertificates, write)
	addList(w, "consumers", c.Consumers, copyOrWrite)
	addList(w, "plugins", c.Plugins, write)
	addList(w, "vaults", c.Vaults, write)
	if w.err != nil {
		return Document{}, fmt.Errorf("encoding the config: %w", w.err)
	}
	e.similar, e.lists = Document{pieces: append(w.pieces, []byte("}"))}, w.lists
	return e.similar, nil
}

// writer takes one entity at a time. Given the whole document, package json would build a second copy of it.
type writer struct {
	// oldPieces has the pieces that can be shared, by their hashes.
	oldPieces       map[uint64][]byte
	oldLists, lists map[string]*encodedList
	pieces          [][]byte

	// list is the one that is being written, and oldTexts are the texts of its last version.
	list     *encodedList
	oldTexts map[any][]byte
	// piece is the one that is being written, and spans say where its texts are.
	piece bytes.Buffer
	spans []span
	json  *json.Encoder
	err   error
}

type span struct {
	entity   any
	from, to int
}

func newWriter(e *Encoder) *writer {
	w := &writer{oldPieces: make(map[uint64][]byte, len(e.similar.pieces)), oldLists: e.lists, lists: map[string]*encodedList{}}
	for _, piece := range e.similar.pieces {
		w.oldPieces[maphash.Bytes(pieceSeed, piece)] = piece
	}
	w.json = json.NewEncoder(&w.piece)
	w.json.SetEscapeHTML(false)
	return w
}

// addList adds a top-level list to the document, unless it is empty.
func addList[T any](w *writer, name string, entities []*T, writeOne func(*writer, *T)) {
	if len(entities) == 0 {
		return
	}
	list := cmp.Or(w.oldLists[name], &encodedList{})
	if list.start != &entities[0] || list.length != len(entities) {
		w.oldTexts = list.texts
		list = &encodedList{start: &entities[0], length: len(entities), texts: make(map[any][]byte, len(list.texts))}
		w.list = list
		writeList(w, name, entities, writeOne)
		w.endPiece()
	}
	w.lists[name], w.pieces = list, append(w.pieces, list.pieces...)
}

// writeList adds a member to an object that has one already, unless the list is empty.
func writeList[T any](w *writer, name string, entities []*T, writeOne func(*writer, *T)) {
	if len(entities) == 0 {
		return
	}
	w.piece.WriteString(`,"` + name + `":[`)
	for i, entity := range entities {
		if i > 0 {
			w.piece.WriteByte(',')
		}
		from := w.piece.Len()
		writeOne(w, entity)
		// The entities' own text says where pieces end. Were it their number, one more entity would change every later piece.
		text := w.piece.Bytes()[min(from, w.piece.Len()):]
		if maphash.Bytes(pieceSeed, text)%entitiesPerPiece == 0 || w.piece.Len() >= maxPieceBytes {
			w.endPiece()
		}
	}
	w.piece.WriteByte(']')
}

func (w *writer) endPiece() {
	piece := w.oldPieces[maphash.Bytes(pieceSeed, w.piece.Bytes())]
	if !bytes.Equal(piece, w.piece.Bytes()) {
		piece = bytes.Clone(w.piece.Bytes())
	}
	for _, s := range w.spans {
		w.list.texts[s.entity] = piece[s.from:s.to]
	}
	w.list.pieces, w.spans = append(w.list.pieces, piece), w.spans[:0]
	w.piece.Reset()
}

func write[T any](w *writer, entity *T) {
	w.err = cmp.Or(w.err, w.json.Encode(entity))
	w.unwrite("\n")
}

func copyOrWrite[T any](w *writer, entity *T) {
	from := w.piece.Len()
	if text, known := w.oldTexts[entity]; known {
		w.piece.Write(text)
	} else {
		write(w, entity)
	}
	w.spans = append(w.spans, span{entity, from, w.piece.Len()})
}

func writeService(w *writer, s *Service) {
	bare := *s
	bare.Routes = nil
	write(w, &bare)
	w.unwrite("}")
	writeList(w, "routes", s.Routes, copyOrWrite)
	w.piece.WriteByte('}')
}

func (w *writer) unwrite(suffix string) {
	w.piece.Truncate(len(bytes.TrimSuffix(w.piece.Bytes(), []byte(suffix))))
}
