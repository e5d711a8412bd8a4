package workload

import (
	"context"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	pb "sigs.k8s.io/gateway-api/conformance/echo-basic/grpcechoserver"
)

func (id identity) serveGRPC(listener net.Listener) {
	server := grpc.NewServer()
	pb.RegisterGrpcEchoServer(server, grpcEcho{id: id})
	defer server.Stop()
	_ = server.Serve(listener)
}

// grpcEcho leaves EchoThree unimplemented, as the suite expects.
type grpcEcho struct {
	pb.UnimplementedGrpcEchoServer
	id identity
}

func (e grpcEcho) Echo(ctx context.Context, _ *pb.EchoRequest) (*pb.EchoResponse, error) {
	seen := &pb.Assertions{Context: &pb.Context{Namespace: e.id.Namespace, ServiceName: e.id.Service, Pod: e.id.Pod}}
	seen.FullyQualifiedMethod, _ = grpc.Method(ctx)
	headers, _ := metadata.FromIncomingContext(ctx)
	for name, values := range headers {
		for _, value := range values {
			seen.Headers = append(seen.Headers, &pb.Header{Key: name, Value: value})
		}
	}
	if authority := headers.Get(":authority"); len(authority) > 0 {
		seen.Authority = authority[0]
	}
	return &pb.EchoResponse{Assertions: seen}, nil
}

func (e grpcEcho) EchoTwo(ctx context.Context, request *pb.EchoRequest) (*pb.EchoResponse, error) {
	return e.Echo(ctx, request)
}
