apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [settings.yaml, migrate.yaml, relay.yaml, dispatcher.yaml, dlq.yaml, api.yaml]
images:
  # Build the Dockerfile, push it, and name it here.
  - {name: fanlane, newName: registry.example.com/fanlane, newTag: v0.1.0}
