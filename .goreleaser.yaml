version: 2
project_name: threadrev

builds:
  - main: ./cmd/threadrev
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs
      - contracts/*.json
      - fixtures/documents
      - fixtures/scripts

checksum:
  name_template: checksums.txt

changelog:
  disable: true
