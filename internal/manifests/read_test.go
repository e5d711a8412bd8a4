package manifests_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

const (
	secret      = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: key\nstringData:\n  key: |\n    sésame\n"
	service     = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n    - port: 80\n"
	secretJSON  = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key"}, "stringData": {"key": "s\u00e9same\n"}}`
	serviceJSON = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}, "spec": {"ports": [{"port": 80}]}}`
	both        = secret + "---\n" + service
)

func read(t *testing.T, text string) []object.Object {
	t.Helper()
	objects, err := manifests.Read("in.yaml", strings.NewReader(text), "shop")
	require.NoError(t, err)
	return objects
}

func utf16(t *testing.T, order unicode.Endianness, mark unicode.BOMPolicy) string {
	t.Helper()
	text, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(both, "\n", "\r\n"))
	require.NoError(t, err)
	return text
}

func TestEveryWayToKeepManifestsReadsAlike(t *testing.T) {
	want := read(t, both)
	require.Len(t, want, 2)
	for name, text := range map[string]string{
		"comments and empty documents": "# top\n---\n---\n" + secret + "--- # next\n\n# nothing\n---\n" + service + "...\n",
		"directive":                    "%YAML 1.2\n---\n" + both,
		"CRLF":                         strings.ReplaceAll(both, "\n", "\r\n"),
		"BOM on each joined file":      "\uFEFF" + secret + "\uFEFF---\n" + service,
		"UTF-16 from PowerShell":       utf16(t, unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 big-endian":            utf16(t, unicode.BigEndian, unicode.UseBOM),
		"UTF-16 without a mark":        utf16(t, unicode.LittleEndian, unicode.IgnoreBOM),
		"big-endian without a mark":    utf16(t, unicode.BigEndian, unicode.IgnoreBOM),
		"JSON stream":                  secretJSON + "\n" + serviceJSON,
		"JSON documents":               secretJSON + "\n---\n" + serviceJSON + " # done",
		"JSON array":                   "[" + secretJSON + ",\n\t" + serviceJSON + "]",
		"List":                         "apiVersion: v1\nkind: List\nitems:\n- " + secretJSON + "\n- " + serviceJSON,
		"typed list":                   secret + "---\napiVersion: v1\nkind: ServiceList\nitems:\n- metadata: {name: web}\n  spec: {ports: [{port: 80}]}",
		"merge key":                    secret + "---\n" + strings.Replace(service, "name: web", "<<: {name: other}\n  name: web", 1),
		"unknown status":               both + "status: {novel: true}",
		"unrelated kinds":              both + "---\napiVersion: apps/v1\nkind: Deployment\n---\napiVersion: serving.knative.dev/v1\nkind: Service\n",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, read(t, text)) })
	}
}

func TestEveryKindAtEveryVersion(t *testing.T) {
	uids := map[string]object.Kind{}
	for _, kind := range object.Kinds() {
		for _, version := range kind.Type().Versions {
			apiVersion := schema.GroupVersion{Group: kind.Type().Group, Version: version}.String()
			objects := read(t, "apiVersion: "+apiVersion+"\nkind: "+string(kind)+"\nmetadata: {name: x}")
			require.Len(t, objects, 1)
			want := object.ID{Kind: kind, Namespace: "shop", Name: "x"}
			if kind.Type().ClusterScoped {
				want.Namespace = ""
			}
			assert.Equal(t, want, object.IDOf(objects[0]))
			uids[string(objects[0].GetUID())] = kind
		}
	}
	assert.Len(t, uids, len(object.Kinds()), "each ID has one UID of its own")
}

func TestDefaults(t *testing.T) {
	objects := read(t, both+"---\napiVersion: discovery.k8s.io/v1\nkind: EndpointSlice\nmetadata: {name: web, uid: mine}\nports: [{port: 80}]")
	assert.Equal(t, map[string][]byte{"key": []byte("sésame\n")}, objects[0].(*corev1.Secret).Data)
	assert.Equal(t, []corev1.ServicePort{{Port: 80, Protocol: "TCP", TargetPort: intstr.FromInt32(80)}}, objects[1].(*corev1.Service).Spec.Ports)
	assert.Equal(t, []discoveryv1.EndpointPort{{Name: new(""), Port: new(int32(80)), Protocol: new(corev1.ProtocolTCP)}}, objects[2].(*discoveryv1.EndpointSlice).Ports)
	assert.EqualValues(t, "mine", objects[2].GetUID())
}

func TestBrokenManifestIsNamedByFileAndLine(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: key\n" // Lines 9 to 12.
	for text, want := range map[string]string{
		head + "data:\n\tkey: x":                                  "14: invalid YAML: indent with spaces, not tabs",
		head + "data:\n  key: @hunter2":                           "14: invalid YAML: found character that cannot start any token",
		"```yaml\n" + head + "```":                                "9: invalid YAML: remove the Markdown fence",
		head + "type:\u00a0hunter2\ndata: {}":                     "13: invalid YAML: remove the Markdown fence or non-breaking space",
		head + "data:\n  key: hunter2!":                           "14: Secret shop/key: data.key is not base64",
		head + "stringData:\n  a: b\n  key: *hunter2":             "15: invalid YAML: a value that starts with * needs quotes",
		head + "stringData:\n  key: {{ hunter2 }}":                "14: invalid YAML: a template has to be rendered first",
		head + "stringData:\n  key: !!int hunter2":                "9: invalid YAML",
		head + "stringData:\n  a: b\n  key: 2222":                 "15: Secret shop/key: stringData: found a number, expected a string",
		head + "stringData:\n  key: hunter2\xe9":                  "14: not text in UTF-8 or UTF-16",
		head + "strngData: {}":                                    "13: Secret shop/key: unknown field strngData",
		head + head:                                               `13: key "apiVersion" is given twice`,
		service + "    - port: http":                              "16: Service shop/web: spec.ports.port: found a string, expected a whole number",
		service + "    - prot: 1":                                 "16: Service shop/web: unknown field spec.ports[1].prot",
		"\n\nreplicas: 3":                                         "11: not a Kubernetes object",
		"apiVersion: v1\nkind: Secret":                            "9: Secret: metadata.name must be",
		head + "  namespace: Shop":                                "13: Secret key: metadata.namespace must be",
		"kind: Ingress\napiVersion: extensions/v1beta1":           "10: there is no Ingress in extensions/v1beta1: use kind Ingress with apiVersion networking.k8s.io/v1",
		"apiVersion: v1\nkind: secret":                            "9: there is no secret in v1",
		"apiVersion: v1\nkind: List\nitems:\n- null\n- data: {}":  "13: not a Kubernetes object",
		secretJSON + "\n" + `{"apiVersion": "v1", "kind": "Secre`: "10: invalid YAML",
	} {
		_, err := manifests.Read("in.yaml", strings.NewReader(service+"---\n"+text), "shop")
		if assert.ErrorContains(t, err, "in.yaml:"+want, text) {
			assert.NotRegexp(t, "hunter2|2222", err.Error())
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestSizeLimit(t *testing.T) {
	huge := filepath.Join(t.TempDir(), "huge.yaml")
	require.NoError(t, os.WriteFile(huge, nil, 0o600))
	require.NoError(t, os.Truncate(huge, manifests.MaxSize+1))
	for _, path := range []string{huge, "-"} {
		_, err := manifests.ReadPaths([]string{path}, endless{}, "shop")
		assert.ErrorContains(t, err, "larger than the limit of 64 MiB")
	}
}

func TestDirectories(t *testing.T) {
	dir := t.TempDir()
	_, err := manifests.ReadPaths([]string{dir}, io.MultiReader(), "shop")
	require.ErrorContains(t, err, "no .yaml, .yml or .json file")

	for name, text := range map[string]string{
		"a.yaml": secret, "below/b.JSON": serviceJSON, "z.yml": strings.Replace(secret, "sésame", "later", 1),
		"README.md": "not: [yaml", ".git/c.yaml": "not: [yaml", "kustomization.yaml": "resources: [a.yaml]",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	files, err := manifests.ReadPaths([]string{dir}, io.MultiReader(), "shop")
	require.NoError(t, err)
	require.Len(t, files.Objects, 2)
	assert.Equal(t, "later\n", string(files.Objects[0].(*corev1.Secret).Data["key"]))
	require.Len(t, files.Replaced, 1)
	assert.Equal(t, "sésame\n", string(files.Replaced[0].(*corev1.Secret).Data["key"]))
}

func TestLookupKeepsWhatTheTrackerKeeps(t *testing.T) {
	lookup := manifests.Lookup(read(t, strings.Replace(secret, "name: key",
		"name: key\n  labels: {app: x, konghq.com/credential: acl}\n  annotations: {note: x, konghq.com/tags: a}", 1)))
	held := lookup(references.Secret("shop", "key"))
	require.Equal(t, reftrack.Present, held.State)
	assert.Equal(t, map[string]string{"konghq.com/credential": "acl"}, held.Object.Labels)
	assert.Equal(t, map[string]string{"konghq.com/tags": "a"}, held.Object.Annotations)
	assert.Equal(t, reftrack.Absent, lookup(references.ConfigMap("shop", "key")).State)
}

func TestKindsThatAreOnlyReportedKeepNoFieldOfTheirOwn(t *testing.T) {
	objects := read(t, "apiVersion: configuration.konghq.com/v1alpha1\nkind: KongLicense\nmetadata: {name: x}\nrawLicenseString: text")
	assert.Equal(t, object.ID{Kind: object.KongLicense, Name: "x"}, object.IDOf(objects[0]))
}
