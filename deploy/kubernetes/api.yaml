# The Service speaks plain HTTP: put your ingress, with TLS, in front of it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fanlane-api
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector:
    matchLabels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: api}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9470"}
    spec:
      # A process ends itself within dispatcher.drain and 45 s of SIGTERM.
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: api}
      automountServiceAccountToken: false
      # A Service named fanlane-api would otherwise add FANLANE_API_* variables.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: api
          image: fanlane
          command: [api]
          envFrom: [{configMapRef: {name: fanlane}}]
          env:
            - name: FANLANE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: fanlane, key: database-url}}
            - name: FANLANE_SECRETS_MASTER_KEY
              valueFrom: {secretKeyRef: {name: fanlane, key: secrets-master-key}}
            - name: FANLANE_API_ADMIN_TOKEN
              valueFrom: {secretKeyRef: {name: fanlane, key: api-admin-token}}
          ports: [{name: ops, containerPort: 9470}, {name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {path: /readyz, port: ops}, periodSeconds: 5, timeoutSeconds: 3}
          livenessProbe: {httpGet: {path: /healthz, port: ops}, periodSeconds: 20, timeoutSeconds: 5}
          # Requests go on arriving until the Service has dropped the pod.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources: {requests: {cpu: 250m, memory: 128Mi}, limits: {memory: 512Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: fanlane-api
spec:
  maxUnavailable: 1
  # While Postgres or Kafka is away no pod is ready, which must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: api}
---
apiVersion: v1
kind: Service
metadata:
  name: fanlane-api
spec:
  selector: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: api}
  ports: [{name: http, port: 80, targetPort: http}]
