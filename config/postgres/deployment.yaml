apiVersion: apps/v1
kind: Deployment
metadata:
  name: kong
  namespace: refgate
spec:
  template:
    spec:
      initContainers:
        # Makes Kong's tables in an empty database, and leaves one that has them alone.
        - name: migrations
          image: kong:3.9
          args: [kong, migrations, bootstrap]
          resources:
            requests:
              cpu: 250m
              memory: 512Mi
            limits:
              memory: 2Gi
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
      containers:
        - name: kong
          env:
            - name: KONG_DATABASE
              value: postgres
            - name: KONG_PG_HOST
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: host}
            - name: KONG_PG_PORT
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: port}
            - name: KONG_PG_DATABASE
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: database}
            - name: KONG_PG_USER
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: user}
            - name: KONG_PG_PASSWORD
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: password}
            # Both are on or off, and off if the Secret lacks the key.
            - name: KONG_PG_SSL
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: ssl, optional: true}
            - name: KONG_PG_SSL_VERIFY
              valueFrom:
                secretKeyRef: {name: kong-postgres, key: ssl_verify, optional: true}
          # /status tries the database, and answers 200 either way. A database that
          # is silent holds the answer up for Kong's pg_timeout, which is 5 s.
          livenessProbe:
            timeoutSeconds: 10
          # Kong reads its routes from the database before it listens. /status/ready fails while the
          # database is down, which would take every pod out of service although each can still serve.
          readinessProbe:
            httpGet:
              path: /status
            successThreshold: 1
            timeoutSeconds: 10
