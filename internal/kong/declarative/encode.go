package declarative

import (
	"bytes"
	"cmp"
	"crypto/md5" //nolint:gosec // It is Kong's choice of hash, and only tells configs apart.
	"encoding/hex"
	"encoding/json"
	"fmt"

	gokong "github.com/kong/go-kong/kong"
)

// Encode returns the document as compact JSON. Equal configs give equal bytes.
func (c Config) Encode() ([]byte, error) { return new(Encoder).Encode(c) }

// Encoder encodes one version of a config after another. Routes and consumers come by
// the thousand, so one that was in the last document is copied from there. They are
// known by their addresses, and must not be changed once they have been encoded.
type Encoder struct {
	last encoded
	// expected is about the size of the next document, or zero.
	expected int
}

// Expect says about how large the next document is. A buffer that had to double would take up to three times that.
func (e *Encoder) Expect(bytes int) { e.expected = bytes }

// bufferSize corrects what is expected by how far that was off last time.
func (e *Encoder) bufferSize() int {
	size := len(e.last.body)
	switch {
	case e.expected > 0 && e.last.expected > e.expected/2:
		size = int(float64(e.expected) * float64(size) / float64(e.last.expected))
	case e.expected > 0:
		size = e.expected + e.expected/8
	}
	return size + size/16
}

// encoded is a document, and where its routes and consumers are in it.
type encoded struct {
	body      []byte
	expected  int
	routes    map[*gokong.Route]span
	consumers map[*Consumer]span
}

type span struct{ from, to int }

// Encode returns what Config.Encode does. The caller must not change it.
func (e *Encoder) Encode(c Config) ([]byte, error) {
	if c.Err != nil {
		return nil, c.Err
	}
	if len(c.Services)+len(c.Routes)+len(c.Upstreams)+len(c.Certificates)+
		len(c.CACertificates)+len(c.Consumers)+len(c.Plugins)+len(c.Vaults) == 0 {
		// A Kong with no entities never turns ready. KIC sends the same placeholder.
		c.Upstreams = []*Upstream{{Upstream: gokong.Upstream{Name: new("kong")}}}
	}
	w := newWriter(e.last)
	w.out.Grow(e.bufferSize())
	w.next.expected = e.expected
	w.out.WriteString(`{"_format_version":"3.0"`)
	writeList(w, "services", c.Services, (*writer).service)
	writeList(w, "routes", c.Routes, (*writer).route)
	writeList(w, "upstreams", c.Upstreams, writeEntity)
	writeList(w, "certificates", c.Certificates, writeEntity)
	writeList(w, "snis", c.SNIs, writeEntity)
	writeList(w, "ca_certificates", c.CACertificates, writeEntity)
	writeList(w, "consumers", c.Consumers, (*writer).consumer)
	writeList(w, "plugins", c.Plugins, writeEntity)
	writeList(w, "vaults", c.Vaults, writeEntity)
	w.out.WriteByte('}')
	if w.err != nil {
		return nil, fmt.Errorf("encoding the config: %w", w.err)
	}
	w.next.body = w.out.Bytes()
	e.last = w.next
	return e.last.body, nil
}

// writer takes one entity at a time. Given the whole document, package json would build a second copy of it.
type writer struct {
	out        bytes.Buffer
	json       *json.Encoder
	last, next encoded
	err        error
}

func newWriter(last encoded) *writer {
	w := &writer{last: last, next: encoded{
		routes:    make(map[*gokong.Route]span, len(last.routes)),
		consumers: make(map[*Consumer]span, len(last.consumers)),
	}}
	w.json = json.NewEncoder(&w.out)
	w.json.SetEscapeHTML(false)
	return w
}

// writeList adds a member to an object that has one already, unless the list is empty.
func writeList[T any](w *writer, name string, entities []*T, write func(*writer, *T)) {
	if len(entities) == 0 {
		return
	}
	w.out.WriteString(`,"` + name + `":[`)
	for i, entity := range entities {
		if i > 0 {
			w.out.WriteByte(',')
		}
		write(w, entity)
	}
	w.out.WriteByte(']')
}

func writeEntity[T any](w *writer, entity *T) {
	w.err = cmp.Or(w.err, w.json.Encode(entity))
	w.unwrite("\n")
}

// copyOrWrite returns where the entity now is.
func copyOrWrite[T any](w *writer, entity *T, last map[*T]span) span {
	from := w.out.Len()
	if at, ok := last[entity]; ok {
		w.out.Write(w.last.body[at.from:at.to])
	} else {
		writeEntity(w, entity)
	}
	return span{from, w.out.Len()}
}

func (w *writer) route(r *gokong.Route) { w.next.routes[r] = copyOrWrite(w, r, w.last.routes) }

func (w *writer) consumer(c *Consumer) { w.next.consumers[c] = copyOrWrite(w, c, w.last.consumers) }

func (w *writer) service(s *Service) {
	bare := *s
	bare.Routes = nil
	writeEntity(w, &bare)
	w.unwrite("}")
	writeList(w, "routes", s.Routes, (*writer).route)
	w.out.WriteByte('}')
}

func (w *writer) unwrite(suffix string) {
	w.out.Truncate(len(bytes.TrimSuffix(w.out.Bytes(), []byte(suffix))))
}

// Hash returns the configuration_hash that a Kong reports after loading body as text.
func Hash(body []byte) string {
	sum := md5.Sum(body) //nolint:gosec // See the import.
	return hex.EncodeToString(sum[:])
}
