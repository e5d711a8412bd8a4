package e2e

import (
	"encoding/base64"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// startGuarded starts the controller with the routes "keys" and "logins".
func (e *env) startGuarded() {
	e.t.Helper()
	e.apply(
		plugin("keys", "key-auth"), ingress{name: "keys", plugins: "keys"}.yaml(),
		plugin("logins", "basic-auth"), ingress{name: "logins", plugins: "logins"}.yaml(),
	)
	e.start()
}

func (e *env) keyBelongsTo(key, username string) check {
	return e.arrives(request{host: "keys", key: key}, header("X-Consumer-Username"), username)
}

func login(username, password string) request {
	token := base64.StdEncoding.EncodeToString([]byte(username + ":" + password))
	return request{host: "logins", header: fields{"Authorization": "Basic " + token}}
}

func TestEveryCredentialTypeReachesKong(t *testing.T) {
	e := newEnv(t)
	alice := consumer("alice", "key", "basic", "hmac", "jwt", "oauth", "acl")
	e.apply(
		apiKey("key", "the-key"),
		credential("basic", "basic-auth", fields{"username": "alice", "password": "the-password"}),
		credential("hmac", "hmac-auth", fields{"username": "alice", "secret": "the-hmac-secret"}),
		credential("jwt", "jwt", fields{"key": "issuer", "algorithm": "HS256", "secret": "the-jwt-secret"}),
		credential("oauth", "oauth2", fields{
			"name": "app", "client_id": "id", "client_secret": "the-client-secret", "redirect_uris": "https://app.example.com/cb",
		}),
		credential("acl", "acl", fields{"group": "the-group"}),
		alice,
	)
	e.startGuarded()
	e.now(
		e.keyBelongsTo("the-key", "alice"), e.answers(request{host: "keys", key: "another"}, 401),
		e.answers(login("alice", "the-password"), 200), e.answers(login("alice", "another"), 401),
		e.configHas("the-hmac-secret", true), e.configHas("the-jwt-secret", true),
		e.configHas("the-client-secret", true), e.configHas("the-group", true),
	)
	e.eventually(e.programmed(alice, metav1.ConditionTrue))
}

func TestCredentialsAfterAMissingOneAreStillFollowed(t *testing.T) {
	e := newEnv(t)
	alice := consumer("alice", "missing", "late")
	e.apply(alice)
	e.startGuarded()

	for _, key := range []string{"created", "rotated"} {
		e.apply(apiKey("late", key))
		e.eventually(e.keyBelongsTo(key, "alice"))
	}
	e.eventually(e.programmed(alice, metav1.ConditionFalse, "Secret $NS/missing"))
	e.apply(apiKey("missing", "found"))
	e.eventually(e.keyBelongsTo("found", "alice"), e.programmed(alice, metav1.ConditionTrue))
}

func TestTrailingNewlines(t *testing.T) {
	e := newEnv(t)
	e.apply(
		apiKey("key", "the-key\n"),
		credential("name", "basic-auth", fields{"username": "bob\n", "password": "pw"}),
		credential("pass", "basic-auth", fields{"username": "carol", "password": "pw\n"}),
		credential("signing", "jwt", fields{"key": "issuer", "algorithm": "HS256", "secret": "signing-secret\n"}),
		consumer("alice", "key"), consumer("bob", "name"), consumer("carol", "pass"), consumer("dave", "signing"),
	)
	e.startGuarded()
	e.now(
		e.keyBelongsTo("the-key", "alice"), e.answers(login("bob", "pw"), 200), // Trimmed.
		e.configHas("pw\n", true), e.configHas("signing-secret\n", true), // Left as they are.
	)
	const newline = "(?i)newline|line break"
	e.eventually(
		e.warned("KongConsumer/alice", "Secret $NS/key", newline), e.warned("KongConsumer/bob", "Secret $NS/name", newline),
		e.warned("KongConsumer/carol", "Secret $NS/pass", newline), e.warned("KongConsumer/dave", "Secret $NS/signing", newline),
	)
}

func TestBrokenCredentialSaysWhatToChange(t *testing.T) {
	e := newEnv(t)
	e.startGuarded()
	for i, tc := range []struct {
		name         string
		labels, data fields
		says         []string
	}{
		{"legacy type", nil, fields{"kongCredType": "key-auth", "key": "k"}, []string{"kongCredType", "konghq.com/credential"}},
		{"no type", nil, fields{"key": "k"}, []string{"konghq.com/credential"}},
		{"unknown type", fields{"konghq.com/credential": "keyauth"}, fields{"key": "k"}, []string{"key-auth", "basic-auth"}},
		{"missing field", fields{"konghq.com/credential": "basic-auth"}, fields{"password": "pw"}, []string{"username"}},
	} {
		e.run(tc.name, func(e *env) {
			id := fmt.Sprint("case-", i)
			owner := consumer(id, id, id+"-good")
			e.apply(labelled("Secret", id, tc.labels, tc.data), apiKey(id+"-good", id), owner)
			says := append([]string{"Secret $NS/" + id}, tc.says...)
			e.eventually(e.keyBelongsTo(id, id), e.warned("KongConsumer/"+id, says...), e.programmed(owner, metav1.ConditionFalse, says...))
		})
	}
}

func TestCopyingAKeyEvictsNobody(t *testing.T) {
	e := newEnv(t)
	// Creation times count in seconds, and a tie goes to the first name.
	alice, mallory := consumer("alice", "alice"), consumer("mallory", "mallory-copy", "mallory-own")
	e.apply(apiKey("alice", "alice-key"), alice)
	e.startGuarded()

	e.onlyAnswers([]request{{host: "keys", key: "alice-key"}}, []int{200}, func() {
		e.apply(apiKey("mallory-copy", "alice-key"), apiKey("mallory-own", "mallory-key"), mallory)
		e.eventually(e.keyBelongsTo("mallory-key", "mallory"), e.warned("KongConsumer/mallory", "Secret $NS/mallory-copy"))
	})
	e.eventually(e.programmed(alice, metav1.ConditionTrue), e.programmed(mallory, metav1.ConditionFalse))
	e.now(e.keyBelongsTo("alice-key", "alice"), e.notWarned("KongConsumer/alice"))
	e.eventually(e.hasRefused(0))
}

func TestLosingAnACLGroupDoesNotLiftABan(t *testing.T) {
	e := newEnv(t)
	group := credential("group", "acl", fields{"group": "banned"})
	e.apply(
		plugin("keys", "key-auth"), plugin("ban", "acl", "config: {deny: [banned]}"), ingress{name: "app", plugins: "keys,ban"}.yaml(),
		apiKey("mallory", "mallory-key"), group, consumer("mallory", "mallory", "group"),
		apiKey("alice", "alice-key"), consumer("alice", "alice"),
	)
	e.start()
	banned := request{host: "app", key: "mallory-key"}
	e.now(e.answers(banned, 403))
	e.onlyAnswers([]request{banned}, []int{401, 403}, func() {
		e.delete(group)
		e.eventually(e.answers(banned, 401), e.answers(request{host: "app", key: "alice-key"}, 200))
		e.apply(group)
		e.eventually(e.answers(banned, 403))
	})
}
