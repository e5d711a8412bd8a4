apiVersion: apps/v1
kind: Deployment
metadata:
  name: refgate
  labels:
    app.kubernetes.io/name: refgate
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: refgate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: refgate
    spec:
      serviceAccountName: refgate
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: refgate
      containers:
        - name: refgate
          image: ghcr.io/refgate/refgate:dev
          # Settings are variables rather than flags, so that an overlay can
          # change one by name.
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            # Discovery also turns leader election on.
            - name: CONTROLLER_KONG_ADMIN_SVC
              value: $(POD_NAMESPACE)/kong-admin
            # Each Kong pod signs its own Admin API certificate at start.
            - name: CONTROLLER_KONG_ADMIN_TLS_SKIP_VERIFY
              value: "true"
            - name: CONTROLLER_PUBLISH_SERVICE
              value: $(POD_NAMESPACE)/kong-proxy
            - name: CONTROLLER_ELECTION_NAMESPACE
              value: $(POD_NAMESPACE)
            # Go does not see the container's limit. The rest of it is for the
            # binary's own pages. Raise it, this and
            # the budgets below together.
            - name: GOMEMLIMIT
              value: 84MiB
            # A held byte is in memory several times over: as read, as parsed
            # and as sent. These keep referenced Secrets within the limit.
            - name: CONTROLLER_MAX_HELD_BYTES
              value: 12Mi
            - name: CONTROLLER_MAX_HELD_BYTES_PER_NAMESPACE
              value: 6Mi
            - name: CONTROLLER_MAX_REFERENCES
              value: "10000"
            - name: CONTROLLER_MAX_REFERENCES_PER_NAMESPACE
              value: "5000"
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
            limits:
              memory: 128Mi
          ports:
            - name: health
              containerPort: 10254
            - name: metrics
              containerPort: 10255
          livenessProbe:
            httpGet:
              path: /healthz
              port: health
            initialDelaySeconds: 5
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /readyz
              port: health
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
