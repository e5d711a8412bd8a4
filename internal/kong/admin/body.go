package admin

import (
	"io"
	"net/http"

	"github.com/refgate/refgate/internal/kong/declarative"
)

// setRevocableBody gives a request a body that is sent only for as long as mayGoOn returns nil.
func setRevocableBody(req *http.Request, body declarative.Document, mayGoOn func() error) {
	open := func() io.ReadCloser { return &revocableBody{rest: body.Reader(), left: body.Len(), mayGoOn: mayGoOn} }
	req.ContentLength, req.Body = int64(body.Len()), open()
	req.GetBody = func() (io.ReadCloser, error) { return open(), nil }
}

// revocableBody asks before each piece that it gives out, and makes the last byte a piece of its own. Kong ignores
// a body that is cut short, so the last question comes after all that can take time: dialling, TLS and a full socket.
type revocableBody struct {
	rest    io.Reader
	left    int
	mayGoOn func() error
}

func (b *revocableBody) Read(p []byte) (int, error) {
	if b.left == 0 {
		return 0, io.EOF
	}
	if err := b.mayGoOn(); err != nil {
		return 0, err
	}
	n, err := b.rest.Read(p[:min(len(p), max(b.left-1, 1))])
	b.left -= n
	return n, err
}

func (*revocableBody) Close() error { return nil }
