version: "2"
sql:
  - engine: postgresql
    schema: [internal/platform/schema/outbox, internal/platform/schema/migrations]
    # Each file lies in the one package that may call its queries.
    queries:
      - internal/deadletter/deadletter.sql
      - internal/deadletter/notify/notify.sql
      - internal/deadletter/replay/replay.sql
      - internal/delivery/backlog/backlog.sql
      - internal/delivery/backlog/pulled.sql
      - internal/delivery/backlog/steer.sql
      - internal/delivery/breaker/breaker.sql
      - internal/delivery/deliverylog/deliverylog.sql
      - internal/delivery/endpointstore/endpointstore.sql
      - internal/delivery/peers/peers.sql
      - internal/delivery/pull/pull.sql
      - internal/delivery/routing/routing.sql
      - internal/delivery/usage/usage.sql
      - internal/delivery/wake/wake.sql
      - internal/diagnose/doctor/doctor.sql
      - internal/diagnose/status/status.sql
      - internal/history/erasure/erasure.sql
      - internal/history/history.sql
      - internal/history/resource.sql
      - internal/history/retention/retention.sql
      - internal/manage/endpoint/endpoint.sql
      - internal/manage/eventtype/eventtype.sql
      - internal/manage/operatortoken/operatortoken.sql
      - internal/manage/retrypolicy/retrypolicy.sql
      - internal/manage/tenant/tenant.sql
      - internal/platform/audit/audit.sql
      - internal/platform/heartbeat/heartbeat.sql
      - internal/platform/kafka/kafka.sql
      - internal/platform/position/position.sql
      - internal/platform/postgres/postgres.sql
      - internal/publish/outboxstore/outboxstore.sql
      - internal/publish/outboxstore/resend.sql
      - internal/publish/repartition/repartition.sql
      - internal/secret/keyring/keyring.sql
      - internal/secret/secret.sql
      - internal/web/session/session.sql
    gen:
      go:
        out: internal/platform/queries
        sql_package: pgx/v5
        omit_unused_structs: true
        omit_sqlc_version: true
        emit_pointers_for_null_types: true
        query_parameter_limit: 3
        overrides:
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {db_type: pg_catalog.timestamptz, go_type: time.Time}
          - {db_type: pg_catalog.timestamptz, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {column: fanlane.tenants.metadata, go_type: {type: "map[string]string"}}
