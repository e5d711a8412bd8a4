findings: []
config:
  _format_version: "3.0"
  upstreams:
    - name: kong
