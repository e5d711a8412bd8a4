package gateway

import (
	"context"
	"net"
	"sync/atomic"

	"github.com/refgate/refgate/test/standin"
)

// standIn is the engine that needs nothing installed.
type standIn struct {
	options standin.Options
	addrs   map[Listener]string
	running *standin.Gateway

	onHalfLoad atomic.Pointer[func()]
}

func newStandIn(options Options) (*standIn, error) {
	s := &standIn{addrs: map[Listener]string{}}
	s.options = standin.Options{Flavor: options.Flavor, Resolve: func(network, address string) (string, bool) {
		host, port, _ := net.SplitHostPort(address)
		if ip, ok := options.Hosts[host]; ok {
			address = net.JoinHostPort(ip, port)
		}
		return options.Network.Resolve(network, address)
	}}
	s.options.OnHalfLoad = func() {
		if fn := s.onHalfLoad.Load(); fn != nil {
			(*fn)()
		}
	}
	s.options.Database = options.Database
	if options.LargeConfigs {
		s.options.MaxConfigMiB = largeConfigMiB
	}
	if p := options.Pretend; p != nil {
		s.options.Version, s.options.Edition = p.Version, p.Edition
	}
	var err error
	s.options.AdminAddr, err = options.freeAddr()
	if err != nil {
		return nil, err
	}
	for _, l := range options.Listeners {
		addr, err := options.freeAddr()
		if err != nil {
			return nil, err
		}
		s.addrs[l] = addr
		s.options.Listeners = append(s.options.Listeners, standin.Listener{Kind: l.Kind, Port: l.Port, Addr: addr})
	}
	return s, nil
}

func (s *standIn) start() (err error) {
	s.running, err = standin.Start(s.options)
	return err
}

func (s *standIn) stop() {
	if s.running != nil {
		s.running.Close()
		s.running = nil
	}
}

func (s *standIn) adminAddr() string      { return s.options.AdminAddr }
func (s *standIn) addr(l Listener) string { return s.addrs[l] }
func (s *standIn) log() string            { return "" }

// awaitLoad has nothing to wait for: the stand-in answers once the config is in effect.
func (s *standIn) awaitLoad(context.Context) error { return nil }
