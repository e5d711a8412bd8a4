package admin

import (
	"io"
	"net/http"
)

// setRevocableBody gives a request a body that is sent only for as long as mayGoOn returns nil.
func setRevocableBody(req *http.Request, body []byte, mayGoOn func() error) {
	req.ContentLength = int64(len(body))
	req.Body = &revocableBody{rest: body, mayGoOn: mayGoOn}
	req.GetBody = func() (io.ReadCloser, error) { return &revocableBody{rest: body, mayGoOn: mayGoOn}, nil }
}

// revocableBody asks before each piece that it gives out, and makes the last byte a piece of its own. Kong ignores
// a body that is cut short, so the last question comes after all that can take time: dialling, TLS and a full socket.
type revocableBody struct {
	rest    []byte
	mayGoOn func() error
}

func (b *revocableBody) Read(p []byte) (int, error) {
	if len(b.rest) == 0 {
		return 0, io.EOF
	}
	if err := b.mayGoOn(); err != nil {
		return 0, err
	}
	n := copy(p, b.rest[:max(len(b.rest)-1, 1)])
	b.rest = b.rest[n:]
	return n, nil
}

func (*revocableBody) Close() error { return nil }
