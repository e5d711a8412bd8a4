package gateway

import "errors"

var errNoPostgres = errors.New("the gateway has no PostgreSQL: that takes KONG and the option Database")

// AddNode starts another Kong on the gateway's database, with the same options and an Admin API of its own.
// The caller stops it, before the gateway that owns the database.
func (g *Gateway) AddNode() (*Gateway, error) {
	if g.database == nil {
		return nil, errNoPostgres
	}
	engine, err := newKong(g.options, g.database)
	if err != nil {
		return nil, err
	}
	node := &Gateway{options: g.options, engine: engine, database: g.database}
	node.adminProxy, err = newAdminProxy(engine, g.options)
	if err != nil {
		return nil, err
	}
	if err := node.Restart(); err != nil {
		return nil, err
	}
	return node, nil
}

// StopDatabase shuts PostgreSQL down under the running Kong. The data stays.
func (g *Gateway) StopDatabase() error {
	if g.database == nil {
		return errNoPostgres
	}
	g.database.stop()
	return nil
}

// StartDatabase undoes [Gateway.StopDatabase], and returns once PostgreSQL takes connections.
func (g *Gateway) StartDatabase() error {
	if g.database == nil {
		return errNoPostgres
	}
	return g.database.start()
}
