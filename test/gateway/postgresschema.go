package gateway

import "sync"

// migrated holds a dump of the first database that Kong's migrations filled in this process.
// Later databases are filled from it, which is several times as quick.
var migrated struct {
	sync.Mutex
	dump []byte
}

// ensureSchema gives the database Kong's tables, unless it has them. migrate runs Kong's migrations on it.
func (p *postgres) ensureSchema(migrate func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hasSchema {
		return nil
	}
	if p.process == nil {
		return errNoPostgres
	}
	dump, err := p.migrateIfFirst(migrate)
	if err == nil && dump != nil {
		_, err = p.client(dump, "psql", "--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-")
	}
	p.hasSchema = err == nil
	return err
}

// migrateIfFirst returns the dump to fill the database from, or nil if it has run the migrations instead.
func (p *postgres) migrateIfFirst(migrate func() error) ([]byte, error) {
	migrated.Lock()
	defer migrated.Unlock()
	if migrated.dump != nil {
		return migrated.dump, nil
	}
	if err := migrate(); err != nil {
		return nil, err
	}
	var err error
	migrated.dump, err = p.client(nil, "pg_dump")
	return nil, err
}
