package translate

import (
	"fmt"
	"regexp"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	kongv1alpha1 "github.com/refgate/refgate/pkg/apis/configuration/v1alpha1"
)

var vaultPrefixPattern = regexp.MustCompile(`^[a-z][a-z0-9-]*[a-z0-9]$`)

func (t *translator) addVaults() {
	prefixes := map[string]object.Object{}
	for _, vault := range store.All[*kongv1alpha1.KongVault](t.Snapshot) {
		spec := vault.Spec
		config, err := inlineConfig(spec.Config)
		switch other, taken := prefixes[spec.Prefix]; {
		case err != nil:
		case !vaultPrefixPattern.MatchString(spec.Prefix) || spec.Prefix == "env":
			err = fmt.Errorf(`the prefix %q must be two or more lower-case letters, digits and inner "-", start with a letter, and not be "env"`, spec.Prefix)
		case taken:
			err = fmt.Errorf("the prefix %q is already that of %s", spec.Prefix, rival(other, vault))
		default:
			err = t.refusal(t.unitOf(VaultPart, object.IDOf(vault), ""))
		}
		if err != nil {
			t.report(vault, "%w; the vault is left out", err)
			continue
		}
		prefixes[spec.Prefix] = vault
		t.result.Config.Vaults = append(t.result.Config.Vaults, &kong.Vault{
			ID:          kongconfig.VaultIDs.For(spec.Prefix),
			Name:        &spec.Backend,
			Prefix:      &spec.Prefix,
			Description: optional(spec.Description),
			Config:      config,
			Tags:        t.tags(vault),
		})
	}
}
