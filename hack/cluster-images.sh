#!/bin/sh
# Builds the images of `make test-cluster`, and hands each to the cluster.
#
#   hack/cluster-images.sh docker|podman|buildah LOAD
#
# LOAD is a shell command. It is run with the path of an image archive added.
set -eu
cd "$(dirname "$0")/.."

builder=$1
load=$2
out=$PWD/out/cluster

# provide IMAGE ARGUMENT... builds an image with the arguments, and loads it.
provide() {
	image=$1
	shift
	archive=$out/image.tar
	rm -f "$archive"
	$builder build --tag "$image" "$@"
	case $builder in
	buildah*) buildah push --quiet "$image" "docker-archive:$archive:$image" ;;
	*) $builder save --output "$archive" "$image" ;;
	esac
	sh -c "$load \"\$1\"" load "$archive"
}

mkdir -p "$out/workload"
CGO_ENABLED=0 GOOS=linux go build -C test -o "$out/workload/workload" ./cmd/workload
provide localhost/refgate-workload:test --file test/cmd/workload/Dockerfile "$out/workload"
provide localhost/refgate:test .
