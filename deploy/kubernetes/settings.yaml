# Every setting is a variable; docs/configuration.md lists them. The secret ones
# come from a Secret named fanlane, with the keys database-url, secrets-master-key
# and api-admin-token.
apiVersion: v1
kind: ConfigMap
metadata:
  name: fanlane
data:
  FANLANE_KAFKA_BROKERS: kafka:9092
  FANLANE_KAFKA_REPLICATION_FACTOR: "3"
  FANLANE_DISPATCHER_DRAIN: 5s
  FANLANE_DISPATCHER_MEMORY: 256MiB
  FANLANE_API_LISTEN: ":8080"
  FANLANE_API_PUBLIC_URL: https://webhooks.example.com
  FANLANE_OPS_LISTEN: ":9470"
