# The services exit, and are restarted, until this has run.
apiVersion: batch/v1
kind: Job
metadata:
  name: fanlane-migrate
spec:
  backoffLimit: 6
  # A Job cannot be changed, so it has to be gone before the next version is applied.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: {app.kubernetes.io/name: fanlane, app.kubernetes.io/component: migrate}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # A Service named fanlane-api would otherwise add FANLANE_API_* variables.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: migrate
          image: fanlane
          command: [fanlane, migrate]
          envFrom: [{configMapRef: {name: fanlane}}]
          env:
            - name: FANLANE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: fanlane, key: database-url}}
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 256Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
