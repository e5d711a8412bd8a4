package sandbox

import (
	"errors"
	"os"
	"path/filepath"
)

// WriteOverlay lays out in dir what a reader of docs/install.md has: the checkout's config, and beside it the
// folder my-install, with a kustomization and a key pair for the webhook. It returns the path of that folder.
func WriteOverlay(dir, kustomization string, webhook *KeyPair) (string, error) {
	overlay := filepath.Join(dir, "my-install")
	err := errors.Join(os.CopyFS(filepath.Join(dir, "config"), os.DirFS(Path("config"))), os.Mkdir(overlay, 0o700))
	for name, text := range map[string]string{"kustomization.yaml": kustomization, "tls.crt": webhook.CertPEM, "tls.key": webhook.KeyPEM} {
		err = errors.Join(err, os.WriteFile(filepath.Join(overlay, name), []byte(text), 0o600))
	}
	return overlay, err
}
