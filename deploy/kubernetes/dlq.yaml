# An enable waits for this service, so keep one running at all times.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fanlane-dlq
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector:
    matchLabels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: dlq}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: dlq}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9470"}
    spec:
      # A process ends itself within dispatcher.drain and 45 s of SIGTERM.
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: dlq}
      automountServiceAccountToken: false
      # A Service named fanlane-api would otherwise add FANLANE_API_* variables.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: dlq
          image: fanlane
          command: [dlq]
          envFrom: [{configMapRef: {name: fanlane}}]
          env:
            - name: FANLANE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: fanlane, key: database-url}}
          ports: [{name: ops, containerPort: 9470}]
          readinessProbe: {httpGet: {path: /readyz, port: ops}, periodSeconds: 5, timeoutSeconds: 3}
          livenessProbe: {httpGet: {path: /healthz, port: ops}, periodSeconds: 20, timeoutSeconds: 5}
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 512Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: fanlane-dlq
spec:
  maxUnavailable: 1
  # While Postgres or Kafka is away no pod is ready, which must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: dlq}
