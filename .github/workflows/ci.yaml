name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      - run: .ci/run

  kong:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      KONG: /usr/local/bin/kong
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      # The address and the checksum are those in ubuntu/Dockerfile of github.com/Kong/docker-kong.
      - name: Install Kong's official package
        env:
          PACKAGE: https://packages.konghq.com/public/gateway-39/deb/ubuntu/pool/noble/main/k/ko/kong_3.9.3/kong_3.9.3_amd64.deb
          SHA256: 3b0bcaf6701b02c10fc2afd692f8e4411b981f0ed1b765f3c3b0f036fe373872
        run: |
          curl --fail --silent --show-error --location --retry 3 --output "$RUNNER_TEMP/kong.deb" "$PACKAGE"
          echo "$SHA256  $RUNNER_TEMP/kong.deb" | sha256sum --check
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends "$RUNNER_TEMP/kong.deb"
      # On Ubuntu 24.04, AppArmor leaves an ordinary user no capabilities in a user namespace.
      - name: Allow the network namespace that Kong runs in
        run: |
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
          hack/isolate.sh true
      - run: make test
      - run: make conformance

  cluster:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache-dependency-path: "**/go.sum"
      - name: Start a cluster
        run: |
          go install sigs.k8s.io/kind@v0.30.0
          kind create cluster --name refgate --wait 5m
      - name: Download Kong's charts
        run: |
          helm=$(hack/tool.sh helm)
          "$helm" pull kong --repo https://charts.konghq.com --version 3.4.1 --destination "$RUNNER_TEMP"
          "$helm" pull ingress --repo https://charts.konghq.com --version 0.24.0 --destination "$RUNNER_TEMP"
      - run: >
          make test-cluster CLUSTER=kind-refgate LOAD='kind load image-archive --name refgate'
          CHARTS="$RUNNER_TEMP/kong-3.4.1.tgz $RUNNER_TEMP/ingress-0.24.0.tgz"
          KIC_IMAGE=kong/kubernetes-ingress-controller:3.5.13 POSTGRES_IMAGE=postgres:17
