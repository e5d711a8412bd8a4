#!/usr/bin/env bash
# Runs GoReleaser with the given arguments, and with what .goreleaser.yaml needs.
set -euo pipefail
cd "$(dirname "$0")/.."

goreleaser=$(hack/tool.sh goreleaser)
syft=$(hack/tool.sh syft)
# GoReleaser's own value for the commit is "none" in a repository that has no remote.
commit=$(git rev-parse HEAD)

COMMIT=$commit PATH=$(dirname "$syft"):$PATH exec "$goreleaser" "$@"
