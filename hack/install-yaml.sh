#!/usr/bin/env bash
# Writes config/default as one file, with the given tag on Refgate's image.
#
#   hack/install-yaml.sh TAG FILE
set -euo pipefail

if [[ $# != 2 ]]; then
	echo "usage: $0 TAG FILE" >&2
	exit 2
fi
tag=$1 file=$2
if [[ ! $tag =~ ^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$ ]]; then
	echo "\"$tag\" cannot be an image tag: use up to 128 letters, digits, dots, dashes and underscores, as in 0.1.0" >&2
	exit 2
fi

root=$(cd "$(dirname "$0")/.." && pwd)
kubectl=$("$root/hack/tool.sh" kubectl)
overlay=$(mktemp -d)
trap 'rm -rf "$overlay"' EXIT

# Kustomize takes no absolute path as a base, so the overlay gets a copy.
cp -R "$root/config" "$overlay/config"
cat >"$overlay/kustomization.yaml" <<EOF
resources:
  - config/default
images:
  - name: ghcr.io/refgate/refgate
    newTag: "$tag"
EOF
"$kubectl" kustomize "$overlay" >"$overlay/install.yaml"
mkdir -p "$(dirname "$file")"
mv "$overlay/install.yaml" "$file"
