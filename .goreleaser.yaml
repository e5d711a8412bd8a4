# The files of a release. Run this through hack/goreleaser.sh, as `make dist` does.
# The image is not made here: its one recipe is the Dockerfile.
version: 2
project_name: refgate

before:
  hooks:
    # Not into dist, which GoReleaser wants to find empty after this.
    - hack/install-yaml.sh {{ .Version }} out/install.yaml

builds:
  # The flags are those of the Dockerfile.
  - main: ./cmd/refgate
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags:
      - -s -w
      - -X github.com/refgate/refgate/internal/version.release={{ .Version }}
      - -X github.com/refgate/refgate/internal/version.commit={{ .Env.COMMIT }}
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    ignore:
      - {goos: windows, goarch: arm64}

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: [LICENSE, README.md]

sboms:
  - artifacts: archive
    env: [SYFT_CHECK_FOR_APP_UPDATE=false]

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: out/install.yaml

snapshot:
  version_template: "{{ .Env.VERSION }}"

# The upgrade notes say what changes for users, which a list of commits does not.
changelog:
  disable: true

release:
  github: {owner: refgate, name: refgate}
  prerelease: auto
  extra_files:
    - glob: out/install.yaml
  header: |
    Read the [upgrade notes](https://github.com/refgate/refgate/blob/{{ .Tag }}/docs/upgrading.md) first.
    The image is `ghcr.io/refgate/refgate:{{ .Version }}`.
