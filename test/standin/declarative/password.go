package declarative

import (
	"crypto/sha1"
	"encoding/hex"
)

// HashPassword returns a basic-auth password as Kong stores it in a database.
func HashPassword(password, consumerID string) string {
	sum := sha1.Sum([]byte(password + consumerID))
	return hex.EncodeToString(sum[:])
}

// HasPassword reports whether password is the one of a basic-auth credential.
func (c *Credential) HasPassword(password string) bool {
	if c.Hashed {
		return c.Password == HashPassword(password, c.Consumer.ID)
	}
	return c.Password == password
}
