package cluster

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"

	"github.com/refgate/refgate/internal/object"
)

// A visitor gets the objects of a list one by one. An error from it ends the list.
type visitor func(object.Object) error

var protobufMagic = []byte("k8s\x00")

// decodeList decodes a list as it arrives, so that only one item is ever in memory whole. client-go holds
// an answer three times over, and a server that answers from its cache may ignore the limit on a page.
func decodeList(body io.Reader, t object.Type, visit visitor) (metav1.ListMeta, error) {
	in := bufio.NewReader(body)
	if start, _ := in.Peek(len(protobufMagic)); bytes.Equal(start, protobufMagic) {
		_, _ = in.Discard(len(protobufMagic))
		return decodeProtobufList(in, t, visit)
	}
	return decodeJSONList(json.NewDecoder(in), t, visit)
}

// The fields of runtime.Unknown, which wraps an answer, and those of every built-in list.
const (
	wrappedField  = 2
	metadataField = 1
	itemField     = 2
)

// maxFieldSize is far above what etcd stores. It keeps a damaged answer from being taken for a huge item.
const maxFieldSize = 64 << 20

func decodeProtobufList(in *bufio.Reader, t object.Type, visit visitor) (meta metav1.ListMeta, err error) {
	list, err := openWrapped(in)
	if err != nil {
		return meta, err
	}
	fields := bufio.NewReader(list)
	var value bytes.Buffer
	for list.N > 0 || fields.Buffered() > 0 {
		number, size, err := readFieldHeader(fields)
		if err != nil {
			return meta, err
		}
		if size > maxFieldSize {
			return meta, fmt.Errorf("the list has an item of %d bytes", size)
		}
		value.Reset()
		if _, err := io.CopyN(&value, fields, size); err != nil {
			return meta, cutShort(err)
		}
		switch number {
		case metadataField:
			err = meta.Unmarshal(value.Bytes())
		case itemField:
			err = visitProtobuf(value.Bytes(), t, visit)
		}
		if err != nil {
			return meta, err
		}
	}
	_, _ = io.Copy(io.Discard, in) // Only a connection that was read to its end is used again.
	return meta, nil
}

// openWrapped skips to the list within its runtime.Unknown.
func openWrapped(in *bufio.Reader) (*io.LimitedReader, error) {
	for {
		number, size, err := readFieldHeader(in)
		if err != nil {
			return nil, err
		}
		if number == wrappedField {
			return &io.LimitedReader{R: in, N: size}, nil
		}
		if _, err := io.CopyN(io.Discard, in, size); err != nil {
			return nil, cutShort(err)
		}
	}
}

// readFieldHeader reads up to the value of a field that has a length, as all those of a list and its wrapper have.
func readFieldHeader(in io.ByteReader) (number uint64, size int64, err error) {
	const typeBits, withLength = 3, 2
	tag, err := binary.ReadUvarint(in)
	if err != nil {
		return 0, 0, cutShort(err)
	}
	length, err := binary.ReadUvarint(in)
	if err != nil {
		return 0, 0, cutShort(err)
	}
	if tag%(1<<typeBits) != withLength || int64(length) < 0 {
		return 0, 0, errors.New("the answer is no list")
	}
	return tag >> typeBits, int64(length), nil
}

func visitProtobuf(item []byte, t object.Type, visit visitor) error {
	obj := t.New()
	message, ok := obj.(interface{ Unmarshal([]byte) error })
	if !ok {
		return fmt.Errorf("%s came as protobuf, which was not asked for", t.Resource)
	}
	if err := message.Unmarshal(item); err != nil {
		return err
	}
	return visit(obj)
}

func decodeJSONList(in *json.Decoder, t object.Type, visit visitor) (meta metav1.ListMeta, err error) {
	if start, err := in.Token(); err != nil || start != json.Delim('{') {
		return meta, errors.Join(errors.New("the answer is no list"), err)
	}
	hasItems := false
	for in.More() {
		key, err := in.Token()
		switch {
		case err != nil:
		case key == "metadata":
			err = in.Decode(&meta)
		case key == "items":
			hasItems = true
			err = visitJSON(in, t, visit)
		default:
			err = in.Decode(new(json.RawMessage))
		}
		if err != nil {
			return meta, cutShort(err)
		}
	}
	if _, err := in.Token(); err != nil {
		return meta, cutShort(err)
	}
	if !hasItems {
		return meta, errors.New("the answer is no list")
	}
	return meta, nil
}

func visitJSON(in *json.Decoder, t object.Type, visit visitor) error {
	if start, err := in.Token(); err != nil || start == nil { // An empty list may have null for its items.
		return err
	}
	var item json.RawMessage
	for in.More() {
		if err := in.Decode(&item); err != nil {
			return err
		}
		obj := t.New()
		if err := kjson.UnmarshalCaseSensitivePreserveInts(item, obj); err != nil {
			return err
		}
		if err := visit(obj); err != nil {
			return err
		}
	}
	_, err := in.Token()
	return err
}

// cutShort keeps an answer that ends early from passing for a shorter list.
func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
