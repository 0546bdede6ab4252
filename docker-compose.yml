# Fanlane on Postgres and Apache Kafka: docker compose up --build --wait
#
# The keys below are public, so ports are published on loopback only. For
# anything but a trial, set your own in the environment or in a .env file.
name: fanlane

x-fanlane: &fanlane
  build: .
  restart: unless-stopped
  stop_grace_period: 50s
  depends_on:
    migrate: {condition: service_completed_successfully}
    kafka: {condition: service_healthy}

x-database: &database
  FANLANE_DATABASE_URL: postgres://fanlane:${POSTGRES_PASSWORD:-fanlane}@postgres:5432/fanlane?sslmode=disable

x-kafka: &kafka
  FANLANE_KAFKA_BROKERS: kafka:19092

x-sender: &sender
  FANLANE_SECRETS_MASTER_KEY: ${FANLANE_SECRETS_MASTER_KEY:-trial-master-key-do-not-deploy}
  FANLANE_EGRESS_ALLOW_CIDRS: ${FANLANE_EGRESS_ALLOW_CIDRS:-}
  FANLANE_EGRESS_ALLOW_HTTP: ${FANLANE_EGRESS_ALLOW_HTTP:-false}

x-check: &check
  interval: 5s
  timeout: 10s
  retries: 6
  start_period: 60s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fanlane
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-fanlane}
    ports: ["127.0.0.1:${POSTGRES_PORT:-5432}:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *check
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fanlane]

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      <<: *check
      interval: 15s
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]

  migrate:
    build: .
    command: [fanlane, migrate]
    environment: *database
    depends_on:
      postgres: {condition: service_healthy}

  relay:
    <<: *fanlane
    command: [relay]
    environment:
      <<: [*database, *kafka]
    healthcheck: {<<: *check, test: [CMD, relay, healthcheck]}

  dispatcher:
    <<: *fanlane
    command: [dispatcher]
    environment:
      <<: [*database, *kafka, *sender]
    healthcheck: {<<: *check, test: [CMD, dispatcher, healthcheck]}

  dlq:
    <<: *fanlane
    command: [dlq]
    environment:
      <<: [*database, *kafka]
    healthcheck: {<<: *check, test: [CMD, dlq, healthcheck]}

  api:
    <<: *fanlane
    command: [api]
    environment:
      <<: [*database, *sender]
      FANLANE_API_ADMIN_TOKEN: ${FANLANE_API_ADMIN_TOKEN:-trial-admin-token}
    ports: ["127.0.0.1:${API_PORT:-8080}:8080"]
    healthcheck: {<<: *check, test: [CMD, api, healthcheck]}

volumes:
  postgres:
  kafka:
