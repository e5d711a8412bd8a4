# A Prometheus rule file. With the Prometheus Operator, make it the spec of a PrometheusRule.
# Scrape with honor_labels, or the label "namespace" is that of the controller's pod and not that of the object.
groups:
  - name: refgate
    rules:
      - alert: RefgateDown
        expr: absent(refgate_kongs)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of Refgate gives metrics, so none of its other alerts can fire.
          description: If none runs, Kong keeps a config that goes out of date, and a new Kong gets none.
      - alert: RefgateKongBehind
        expr: max by (job) (refgate_kongs{state="behind"}) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A Kong does not have the current config.
          description: It cannot be reached, or does not take the config. The controller's log says which.
      - alert: RefgateNoKong
        expr: sum by (job) (refgate_kongs) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Refgate configures no Kong.
          description: No replica has the Lease, or --kong-admin-svc leads to no pod.
      - alert: RefgateRoutesClosed
        expr: max by (job, namespace) (refgate_namespace_problems{problem="closed_routes"}) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} routes in {{ $labels.namespace }} answer with an error in place of their backend."
          description: A plugin or a backend's TLS settings cannot be had. The Warning Events name the objects.
      - alert: RefgateRoutesUnguarded
        expr: max by (job, namespace) (refgate_namespace_problems{problem="unguarded_routes"}) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} routes in {{ $labels.namespace }} are served without a plugin that they ask for."
          description: They would be closed but for --unresolved-plugin=skip, or have an access rule for ingress-nginx. The Warning Events name the objects.
      - alert: RefgateVersionsRetained
        expr: max by (job, namespace) (refgate_namespace_problems{problem="retained_versions"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An object is served from its last good version.
          description: A restart of the controller loses that version. Repair the object first.
      - alert: RefgateObjectsIsolated
        expr: max by (job, namespace) (refgate_namespace_problems{problem="isolated_objects"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Kong refuses {{ $value }} objects, which are set aside."
          description: See the Events with the reason KongConfigurationApplyFailed.
      - alert: RefgateConfigOverBudget
        expr: max by (job, namespace) (refgate_namespace_problems{problem="over_budget_objects"}) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The config is too large, and {{ $value }} objects of {{ $labels.namespace }} have given way."
          description: Its Warning Events name them. Make them smaller, or raise Kong's limit or the controller's memory.
      - alert: RefgateObjectsBroken
        expr: max by (job, namespace) (refgate_findings{severity="broken"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} findings say that objects{{ with $labels.namespace }} in {{ . }}{{ end }} are not served as written."
          description: See the Events with the reason KongConfigurationTranslationFailed.
      - alert: RefgateReferencesUnresolved
        expr: max by (job, state) (refgate_references{state!="present"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} referenced Secrets or ConfigMaps are {{ $labels.state }}."
          description: refgate refs -A lists them.
      - alert: RefgateFetchesFailing
        expr: sum by (job) (rate(refgate_fetches_total{result="error"}[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Referenced Secrets cannot be read from the API server.
          description: The copies read earlier stay in use, and may be out of date.
      - alert: RefgateWatchFailing
        expr: sum by (job, kind, state) (refgate_kind_watches{state=~"polling|failing"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The watch on {{ $labels.kind }} is {{ $labels.state }}, so changes reach Kong late or not at all."
          description: The controller's log says why. Its role needs both list and watch.
      - alert: RefgateChangesSlow
        expr: histogram_quantile(0.99, sum by (job, le) (rate(refgate_change_to_push_seconds_bucket[10m]))) > 15
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Changes take more than 15 seconds to reach Kong.
      - alert: RefgateCertificateExpiring
        expr: min by (job, kind, namespace, name) (refgate_certificate_expiry_timestamp_seconds) - time() < 14 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The certificate in {{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} expires within 14 days, or has expired."
