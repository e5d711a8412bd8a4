package cluster

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/refgate/refgate/internal/object"
)

var twoServices = &corev1.ServiceList{
	ListMeta: metav1.ListMeta{ResourceVersion: "7", Continue: "more", RemainingItemCount: new(int64(3))},
	Items: []corev1.Service{
		{ObjectMeta: metav1.ObjectMeta{Name: "first", Annotations: map[string]string{"note": string(bytes.Repeat([]byte("x"), 5000))}}},
		{ObjectMeta: metav1.ObjectMeta{Name: "second"}, Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}}},
	},
}

// inBothEncodings runs a test on a list as the API server's own serializers write it.
func inBothEncodings(t *testing.T, list runtime.Object, test func(t *testing.T, encoded []byte)) {
	for _, mediaType := range []string{runtime.ContentTypeProtobuf, runtime.ContentTypeJSON} {
		info, _ := runtime.SerializerInfoForMediaType(scheme.Codecs.SupportedMediaTypes(), mediaType)
		encoded, err := runtime.Encode(scheme.Codecs.EncoderForVersion(info.Serializer, corev1.SchemeGroupVersion), list)
		require.NoError(t, err)
		t.Run(mediaType, func(t *testing.T) { test(t, encoded) })
	}
}

func decodeServices(encoded []byte) (list corev1.ServiceList, err error) {
	list.ListMeta, err = decodeList(bytes.NewReader(encoded), object.Service.Type(), func(obj object.Object) error {
		service, _ := obj.(*corev1.Service)
		list.Items = append(list.Items, *service)
		return nil
	})
	return list, err
}

func TestListIsDecodedItemByItem(t *testing.T) {
	for _, want := range []*corev1.ServiceList{twoServices, {ListMeta: metav1.ListMeta{ResourceVersion: "7"}}} {
		inBothEncodings(t, want, func(t *testing.T, encoded []byte) {
			got, err := decodeServices(encoded)
			require.NoError(t, err)
			assert.Equal(t, *want, got)
		})
	}
}

// Taken for a shorter list, it would make objects absent.
func TestListThatIsCutOffAnywhereIsAnErrorOrWhole(t *testing.T) {
	inBothEncodings(t, twoServices, func(t *testing.T, encoded []byte) {
		for size := range len(encoded) {
			if got, err := decodeServices(encoded[:size]); err == nil {
				require.Equal(t, *twoServices, got, "cut off after %d of %d bytes", size, len(encoded))
			}
		}
	})
}

func TestAnswerThatIsNoListIsAnError(t *testing.T) {
	for _, answer := range []string{"", "<html>", "[]", `{"kind": "Status"}`, "k8s\x00\x08\x01"} {
		_, err := decodeServices([]byte(answer))
		assert.Error(t, err, "%q", answer)
	}
}

func TestVisitorEndsAList(t *testing.T) {
	inBothEncodings(t, twoServices, func(t *testing.T, encoded []byte) {
		enough, visits := errors.New("enough"), 0
		_, err := decodeList(bytes.NewReader(encoded), object.Service.Type(), func(object.Object) error {
			visits++
			return enough
		})
		require.ErrorIs(t, err, enough)
		assert.Equal(t, 1, visits)
	})
}
