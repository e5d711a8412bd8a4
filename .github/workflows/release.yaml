name: Release

on:
  push:
    tags:
      - v[0-9]+.[0-9]+.[0-9]+
      - v[0-9]+.[0-9]+.[0-9]+-*

# Each job asks for what it needs.
permissions: {}

jobs:
  # A tag can be put on any commit, also on one that CI has not seen.
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      - run: .ci/run

  image:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Log in to the registry
        env:
          TOKEN: ${{ github.token }}
        run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      # Docker's default builder makes an image for one platform only.
      - run: docker buildx create --use
      - name: Build and push the image
        run: |
          version=${GITHUB_REF_NAME#v}
          docker buildx build --platform linux/amd64,linux/arm64 --sbom=true \
            --build-arg VERSION="$version" --build-arg COMMIT="$(git rev-parse HEAD)" \
            --tag "ghcr.io/refgate/refgate:$version" --push .

  # After the image, so that a published install.yaml never names one that is missing.
  files:
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # GoReleaser reads the tags.
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false # What is published takes nothing from other runs.
      - name: Install the tools, before any step has the token
        run: for tool in goreleaser syft kubectl; do hack/tool.sh "$tool"; done
      - name: Build and publish the files
        env:
          GITHUB_TOKEN: ${{ github.token }}
          # A commit can have two tags, as when a release candidate becomes the release.
          GORELEASER_CURRENT_TAG: ${{ github.ref_name }}
        run: hack/goreleaser.sh release --clean
