package model

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
)

// ShortHash returns eight hex digits that stand for a text in a name.
func ShortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}

// PartName returns the name for a further part of a route that is split. The identity is any text that no other part has.
func PartName(route, identity string) string { return route + "~" + ShortHash(identity) }

// CopyName returns the name for a copy of a route that has another route's conditions too.
func CopyName(route, identity string) string { return route + "~copy-" + ShortHash(identity) }

var partSuffix = regexp.MustCompile(`~[0-9a-f]{8}$`)

// AnswerableRoute returns the route to blame if Kong refuses the one of that name: for a part, the whole.
// For a copy it is the copy, which no object has, since the fault may be in the other route's conditions.
func AnswerableRoute(name string) string { return partSuffix.ReplaceAllString(name, "") }
