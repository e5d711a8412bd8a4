package workload

import (
	"bufio"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"strconv"

	"github.com/miekg/dns"
	"sigs.k8s.io/gateway-api/conformance/echo-basic/tcpserver"
)

func (id identity) serveTCP(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go id.converse(conn)
	}
}

// converse greets the client, then answers each line that is one of the suite's commands.
func (id identity) converse(conn net.Conn) {
	defer conn.Close()
	if _, err := io.WriteString(conn, tcpserver.WelcomeMessage); err != nil {
		return
	}
	seen := tcpserver.TCPAssertions{Context: tcpserver.Context{Namespace: id.Namespace, Service: id.Service, Pod: id.Pod}}
	if secure, ok := conn.(*tls.Conn); ok { // The greeting has completed the handshake.
		state := secure.ConnectionState()
		seen.IsTLS, seen.TLSAssertion = true, &tcpserver.TLSAssertions{ServerName: state.ServerName, NegotiatedProtocol: state.NegotiatedProtocol}
	}
	description, _ := json.Marshal(seen) // It has only strings and booleans.
	answers := map[string]string{"PING": "PONG", "IS_TLS": strconv.FormatBool(seen.IsTLS), "TEST": string(description)}
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		if answer, ok := answers[lines.Text()]; ok {
			_, _ = io.WriteString(conn, answer+"\n") // The next read fails too.
		}
	}
}

// serveUDP answers datagrams until the socket is closed. A nil answer is not sent.
func serveUDP(socket net.PacketConn, answer func([]byte) []byte) {
	datagram := make([]byte, 64<<10)
	for {
		n, client, err := socket.ReadFrom(datagram)
		if err != nil {
			return
		}
		if reply := answer(datagram[:n]); reply != nil {
			_, _ = socket.WriteTo(reply, client) // UDP may lose it.
		}
	}
}

func (id identity) echoDatagram(request []byte) []byte {
	reply, _ := json.Marshal(struct { // It has only strings.
		identity
		Request string `json:"request"`
	}{id, string(request)})
	return reply
}

// answerDNS gives every query an empty answer, and asks no other server.
func answerDNS(request []byte) []byte {
	var query dns.Msg
	if query.Unpack(request) != nil {
		return nil
	}
	reply, _ := new(dns.Msg).SetReply(&query).Pack() // Nil if it fails.
	return reply
}
