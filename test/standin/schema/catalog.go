package schema

import (
	"fmt"
	"maps"
	"slices"
)

// Catalog is the entities and plugins that one gateway knows.
type Catalog struct {
	// Entities are in an order that puts each after those it refers to.
	Entities []*Entity
	// Priorities has every available plugin.
	Priorities map[string]int

	plugins map[string]*Field
}

// Entity is one type of entity.
type Entity struct {
	// Name is plural.
	Name string
	// EndpointKey is the field, besides the id, by which the entity can be named.
	EndpointKey string
	// CacheKey lists the fields that an id is derived from, if not from EndpointKey.
	CacheKey []string

	record Field
	// variant picks a stricter record by the entity's own content.
	variant func(Record) (*Field, *Problems)
}

// NewCatalog describes a gateway of that router flavor and version, with custom plugins that take any config.
func NewCatalog(flavor, version string, custom []string) *Catalog {
	c := &Catalog{Priorities: maps.Clone(bundled), plugins: pluginRecords()}
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && slices.Compare([]int{major, minor}, []int{3, 9}) < 0 {
		delete(c.Priorities, "redirect")
		delete(c.plugins, "redirect")
	}
	for _, name := range custom {
		c.Priorities[name], c.plugins[name] = bundled[name], new(anyPlugin())
	}
	username := text("username").required().unique()
	c.Entities = []*Entity{
		{Name: "consumers", EndpointKey: "username", record: consumers()},
		{Name: "certificates", record: certificates()},
		{Name: "ca_certificates", record: caCertificates()},
		{Name: "snis", EndpointKey: "name", record: snis()},
		{Name: "services", EndpointKey: "name", record: services()},
		routes(flavor),
		{Name: "upstreams", EndpointKey: "name", record: upstreams()},
		{Name: "targets", CacheKey: []string{"upstream", "target"}, record: targets()},
		{
			Name: "plugins", EndpointKey: "instance_name", CacheKey: []string{"name", "route", "service", "consumer"},
			record: anyPlugin(), variant: c.pluginVariant,
		},
		{Name: "vaults", EndpointKey: "prefix", CacheKey: []string{"prefix"}, record: vaults()},
		{Name: "acls", CacheKey: []string{"consumer", "group"}, record: credential(text("group").required())},
		{Name: "basicauth_credentials", EndpointKey: "username", CacheKey: []string{"username"}, record: credential(username, text("password").required())},
		{Name: "hmacauth_credentials", EndpointKey: "username", CacheKey: []string{"username"}, record: credential(username, text("secret").auto())},
		{Name: "keyauth_credentials", EndpointKey: "key", CacheKey: []string{"key"}, record: credential(text("key").auto().unique(), integer("ttl").between(0, 1e8))},
		{Name: "jwt_secrets", EndpointKey: "key", CacheKey: []string{"key"}, record: jwtSecrets()},
		{Name: "oauth2_credentials", EndpointKey: "client_id", CacheKey: []string{"client_id"}, record: oauth2Credentials()},
	}
	return c
}

// Entity returns nil for a name that is no entity type.
func (c *Catalog) Entity(name string) *Entity {
	for _, e := range c.Entities {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// Plugin returns the fields of a plugin's own schema, or nil if it is not modelled.
func (c *Catalog) Plugin(name string) Fields {
	if c.plugins[name] == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.plugins[name].Fields), func(f Field) bool {
		return f.Name != "protocols" && f.Name != "config" && !f.Forbidden
	})
}

func (c *Catalog) pluginVariant(r Record) (*Field, *Problems) {
	name := asText(r["name"])
	if _, available := c.Priorities[name]; !available && name != "" {
		return nil, Problem("plugin '%s' not enabled; add it to the 'plugins' configuration property", name)
	} else if available && c.plugins[name] == nil {
		return nil, Problem("the stand-in gateway does not model the bundled plugin '%s'", name)
	}
	return c.plugins[name], nil
}

// Fields are the fields that every entity of this type has.
func (e *Entity) Fields() Fields { return e.record.Fields }

// FieldsOf are the fields that one entity is held to, which for a plugin depend on its name.
func (e *Entity) FieldsOf(entity Record) Fields {
	_, fields, _ := e.Validate(entity)
	return fields
}

// Validate checks one flat entity, apart from its foreign keys. It returns the
// entity with defaults filled in, and the fields that it was held to.
func (e *Entity) Validate(input Record) (Record, Fields, *Problems) {
	record, badName := &e.record, (*Problems)(nil)
	if e.variant != nil {
		var variant *Field
		variant, badName = e.variant(input)
		if variant != nil {
			record = variant
		}
	}
	filled, problems := record.validateRecord(input)
	problems.SetField("name", badName)
	return filled, record.Fields, problems
}

// ValidateWithKeys checks one flat entity as the Admin API takes it, with each foreign key in its full form.
func (e *Entity) ValidateWithKeys(input Record) (Record, *Problems) {
	filled, fields, problems := e.Validate(input)
	for _, f := range fields {
		if f.Reference != "" {
			problems.SetField(f.Name, f.ValidateKey(filled[f.Name]))
		}
	}
	return filled, problems
}

// ValidateKey checks a foreign key in its full form, an object with an id.
func (f *Field) ValidateKey(value any) *Problems {
	key, isRecord := AsRecord(value)
	switch id := key["id"]; {
	case value == nil && f.Required:
		return Problem("required field missing")
	case value == nil:
		return nil
	case f.Forbidden:
		return Problem(MustBeNull)
	case !isRecord && asText(value) == "": // In Lua a string can be asked for its id, and has none.
		return Problem("expected a record")
	case id == nil:
		return &Problems{Fields: map[string]*Problems{"id": Problem("missing primary key")}}
	case !IsUUID(asText(id)):
		return &Problems{Fields: map[string]*Problems{"id": Problem("expected a valid UUID")}}
	}
	return nil
}
