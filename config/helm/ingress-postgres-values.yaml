# Gives Kong in the chart kong/ingress the PostgreSQL that your Secret kong-postgres names. Pass it
# after ingress-values.yaml. A release whose Kong has a database already does not need this file.
gateway:
  env:
    database: postgres
    pg_host:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: host}
    pg_port:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: port}
    pg_database:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: database}
    pg_user:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: user}
    pg_password:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: password}
    # Both are on or off, and off if the Secret lacks the key.
    pg_ssl:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: ssl, optional: true}
    pg_ssl_verify:
      valueFrom:
        secretKeyRef: {name: kong-postgres, key: ssl_verify, optional: true}
  # The chart's /status/ready fails while the database is down, which would
  # take every pod out of service although each can still serve.
  readinessProbe:
    httpGet:
      path: /status
    # A database that is silent holds /status up for Kong's pg_timeout, which is 5 s.
    timeoutSeconds: 10
  livenessProbe:
    timeoutSeconds: 10
