apiVersion: apps/v1
kind: Deployment
metadata:
  name: kong
  labels:
    app.kubernetes.io/name: kong
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: kong
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kong
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: kong
      # 15 s for load balancers to notice, then time for open requests to end.
      terminationGracePeriodSeconds: 60
      containers:
        - name: kong
          image: kong:3.9
          env:
            - name: KONG_DATABASE
              value: "off"
            # Only this router can express the Gateway API's precedence.
            - name: KONG_ROUTER_FLAVOR
              value: expressions
            - name: KONG_PROXY_LISTEN
              value: 0.0.0.0:8000 reuseport backlog=16384, 0.0.0.0:8443 http2 ssl reuseport backlog=16384
            - name: KONG_PORT_MAPS
              value: 80:8000, 443:8443
            - name: KONG_ADMIN_LISTEN
              value: 0.0.0.0:8444 http2 ssl
            - name: KONG_STATUS_LISTEN
              value: 0.0.0.0:8100
            - name: KONG_ADMIN_GUI_LISTEN
              value: "off"
            # The whole configuration is one request, and must fit both.
            - name: KONG_NGINX_ADMIN_CLIENT_MAX_BODY_SIZE
              value: 64m
            - name: KONG_NGINX_ADMIN_CLIENT_BODY_BUFFER_SIZE
              value: 64m
            # A connection to a backend outlives the CA that it was verified with. These
            # two bound how long: see docs/security.md. The defaults are 10000 and 60.
            - name: KONG_UPSTREAM_KEEPALIVE_MAX_REQUESTS
              value: "100"
            - name: KONG_UPSTREAM_KEEPALIVE_IDLE_TIMEOUT
              value: "30"
            # The default is one worker for each of the node's cores.
            - name: KONG_NGINX_WORKER_PROCESSES
              value: "2"
            - name: KONG_PREFIX
              value: /var/run/kong
            - name: KONG_PROXY_ACCESS_LOG
              value: /dev/stdout
            - name: KONG_PROXY_ERROR_LOG
              value: /dev/stderr
            - name: KONG_PROXY_STREAM_ACCESS_LOG
              value: /dev/stdout basic
            - name: KONG_PROXY_STREAM_ERROR_LOG
              value: /dev/stderr
            - name: KONG_ADMIN_ACCESS_LOG
              value: "off"
            - name: KONG_ADMIN_ERROR_LOG
              value: /dev/stderr
            - name: KONG_STATUS_ERROR_LOG
              value: /dev/stderr
            - name: KONG_ANONYMOUS_REPORTS
              value: "off"
          resources:
            requests:
              cpu: 250m
              memory: 512Mi
            limits:
              memory: 2Gi
          ports:
            - name: proxy
              containerPort: 8000
            - name: proxy-tls
              containerPort: 8443
            - name: admin-tls
              containerPort: 8444
            - name: status
              containerPort: 8100
          livenessProbe:
            httpGet:
              path: /status
              port: status
            initialDelaySeconds: 10
            timeoutSeconds: 5
          # Fails until Kong has a configuration, so a new pod serves no 404s.
          readinessProbe:
            httpGet:
              path: /status/ready
              port: status
            periodSeconds: 5
            # Kong says that it is ready a moment before its routes have their plugins.
            successThreshold: 2
            timeoutSeconds: 5
          # Kong's image then stops it with SIGQUIT, which lets open requests end. A hook
          # that ran `kong quit` would die with the container, and be reported as failed.
          lifecycle:
            preStop:
              exec:
                command: [sleep, "15"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: prefix
              mountPath: /var/run/kong
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: prefix
          emptyDir: {}
        - name: tmp
          emptyDir: {}
