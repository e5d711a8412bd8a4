package declarative

import (
	"bytes"
	"crypto/md5" //nolint:gosec // It is Kong's choice of hash, and only tells configs apart.
	"encoding/hex"
	"io"
	"net"
	"slices"
)

// Document is an encoded config. It is kept in pieces, and shares those that have not changed with
// the document before it. So a small change to a large config takes little new memory.
type Document struct{ pieces [][]byte }

// NewDocument returns a document of one piece.
func NewDocument(text []byte) Document { return Document{pieces: [][]byte{text}} }

// Len returns the number of bytes.
func (d Document) Len() (n int) {
	for _, piece := range d.pieces {
		n += len(piece)
	}
	return n
}

// Bytes returns a copy in one piece.
func (d Document) Bytes() []byte { return bytes.Join(d.pieces, nil) }

// Reader returns a reader that starts at the first byte.
func (d Document) Reader() io.Reader { return new(net.Buffers(slices.Clone(d.pieces))) }

// Hash returns the configuration_hash that a Kong reports after loading the document as text.
func (d Document) Hash() string {
	sum := md5.New() //nolint:gosec // See the import.
	for _, piece := range d.pieces {
		sum.Write(piece)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Hash is [Document.Hash] for a text in one piece.
func Hash(text []byte) string { return NewDocument(text).Hash() }
