package translate

import (
	"fmt"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/credentials"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// credential is the valid credential in one version of a Secret.
type credential struct {
	*credentials.Credential
	secret *reftrack.Object
	tags   []*string
}

// credentialClaim is a consumer's wish to be known by a credential.
type credentialClaim struct {
	*credential
	consumer *consumer
	// since is when both the consumer and the Secret were there. An old consumer
	// that gets a copy of someone's key today has the newer claim.
	since time.Time
}

// wonCredential is a claim that has been upheld. Its id is empty if it asks for none, or for one that is taken.
type wonCredential struct {
	*credential
	id string
}

// readCredentials returns a consumer's usable credentials, and whether an acl group may be among the others.
func (t *translator) readCredentials(owner *kongv1.KongConsumer) (claims []credentialClaim, mayLackGroup bool) {
	for i, name := range owner.Credentials {
		if slices.Index(owner.Credentials, name) < i {
			continue
		}
		held, err := t.read(owner, references.Secret(owner.Namespace, name))
		var c *credential
		if err == nil {
			c, err = t.credential(held)
		}
		if err != nil {
			t.report(owner, "%w; that credential is left out", err)
			mayLackGroup = mayLackGroup || held.Object == nil || slices.Contains([]credentials.Type{"", credentials.ACL}, credentials.TypeOf(held.Object))
			continue
		}
		for _, warning := range c.Warnings {
			t.advise(owner, "%s: %s", held.Ref, warning)
		}
		since := owner.CreationTimestamp.Time
		if c.secret.Created.After(since) {
			since = c.secret.Created
		}
		claims = append(claims, credentialClaim{credential: c, since: since})
	}
	return claims, mayLackGroup
}

func (t *translator) credential(held reftrack.Result) (*credential, error) {
	p := t.Memo.credentials.get(held.Object, func() parsed[*credential] {
		read, err := credentials.Parse(held.Object)
		if err != nil {
			return parsed[*credential]{err: err}
		}
		c := &credential{Credential: read, secret: held.Object}
		var problems []annotations.Problem
		c.tags, problems = tagsFor(object.IDOfRef(held.Ref), held.Object.UID, held.Object.Annotations)
		for _, problem := range problems {
			c.Warnings = append(c.Warnings, problem.String())
		}
		return parsed[*credential]{value: c}
	})
	if p.err == nil {
		p.err = t.refusal(heldUnit(CredentialPart, held))
	}
	if p.err != nil {
		return nil, fmt.Errorf("%s: %w", held.Ref, p.err)
	}
	return p.value, nil
}

// settleCredentials gives each key, username and ID to the oldest claim. Kong would
// refuse the whole config for a duplicate, and quote it.
func (t *translator) settleCredentials(claims []credentialClaim) {
	type identity struct {
		kind     credentials.Type
		value    string
		consumer *consumer // Only for groups, which consumers may share.
	}
	holders := make(map[identity]*consumer, len(claims))
	ids := map[string]bool{}
	slices.SortStableFunc(claims, func(a, b credentialClaim) int { return a.since.Compare(b.since) })
	for _, claim := range claims {
		owner, key := claim.consumer.owner, identity{kind: claim.Type, value: claim.Identity}
		if claim.Type == credentials.ACL {
			key.consumer = claim.consumer
		}
		if holder, taken := holders[key]; taken {
			if claim.Type != credentials.ACL {
				t.report(owner, "%s: its %s is already in use by %s; that credential is left out", claim.secret.Ref, claim.IdentityKey, rival(holder.owner, owner))
			}
			continue
		}
		holders[key] = claim.consumer
		id := claim.ID
		if ids[claim.ID] {
			t.advise(owner, "%s: the key id is ignored, since another credential has that ID", claim.secret.Ref)
			id = ""
		} else if id != "" {
			ids[claim.ID] = true
		}
		claim.consumer.won = append(claim.consumer.won, wonCredential{claim.credential, id})
	}
}
