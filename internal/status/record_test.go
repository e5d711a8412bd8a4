package status

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
)

func someRecorded(count int, severity model.Severity) (list []recordedWarning) {
	for i := range count {
		w := recordedWarning{uid: uuid.NewUUID(), digest: digest(fmt.Sprint(i)), severity: severity, fleet: fleet.DefaultFleet}
		list = append(list, w)
	}
	return list
}

func TestRecordReadsBackWhateverTheOrder(t *testing.T) {
	list := append(someRecorded(2, model.Advice), someRecorded(2, model.Refused)...)
	text := formatRecord(list)
	slices.Reverse(list)
	assert.Equal(t, text, formatRecord(list))

	read := parseRecord(text)
	assert.ElementsMatch(t, list, read.warnings)
	assert.True(t, read.complete)

	read = parseRecord("somebody's edit\n" + text)
	assert.ElementsMatch(t, list, read.warnings)
	assert.False(t, read.complete)
}

func TestFullRecordFitsAnAnnotationAndLeavesAdviceOut(t *testing.T) {
	broken := someRecorded(1, model.Broken)
	text := formatRecord(append(someRecorded(10_000, model.Advice), broken...))
	require.NoError(t, apivalidation.ValidateAnnotationsSize(map[string]string{recordAnnotation: text}))
	read := parseRecord(text)
	assert.False(t, read.complete)
	assert.Contains(t, read.warnings, broken[0])
	assert.Greater(t, len(read.warnings), 3000, "the number that the docs give")
}

func TestEveryInstallHasAValidNameOfItsOwn(t *testing.T) {
	names := map[string]bool{}
	for _, install := range []Install{
		{Namespace: "kong", IngressClass: "kong", ElectionID: "a"},
		{Namespace: "kong", IngressClass: "kong", ElectionID: "b"},
		{Namespace: "blue", IngressClass: "kong", ElectionID: "a"},
		{Namespace: "", IngressClass: "kong", ElectionID: "a"},
		{Namespace: "kong", IngressClass: "Kong", ElectionID: "a"},
		{Namespace: "", IngressClass: "/", ElectionID: ""},
		{Namespace: "kong", IngressClass: strings.Repeat("é.x", 200), ElectionID: "a"},
	} {
		name := install.name()
		assert.Empty(t, validation.IsDNS1123Label(name), name)
		assert.False(t, names[name], name)
		names[name] = true
	}
}
