#!/bin/sh
# Regenerates the deep-copy functions and the CRDs from the types in pkg/apis.
# CONTROLLER_GEN is the path of controller-gen.
set -eu
cd "$(dirname "$0")/.."

crds=config/crd/bases
# Refgate serves the deprecated kinds where a cluster has them, but does not
# install them. Their CRDs are generated for the tests alone.
deprecated=test/testdata/deprecated-crds

# KongIngress has one floating-point field, which controller-gen calls dangerous.
"${CONTROLLER_GEN:-controller-gen}" object crd:allowDangerousTypes=true \
	paths=./pkg/apis/... output:crd:dir="$crds"
"${CONTROLLER_GEN:-controller-gen}" object paths=./internal/object/unserved

mkdir -p "$deprecated"
for plural in kongingresses tcpingresses udpingresses; do
	mv "$crds/configuration.konghq.com_$plural.yaml" "$deprecated"
done
