version: "2"
sql:
  - &package
    engine: postgresql
    schema: [pkg/internal/schema/outbox.sql, pkg/internal/schema/migrations]
    queries: pkg/internal/directory/queries.sql
    gen:
      go: &go
        out: pkg/internal/directory/directorydb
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
  - {<<: *package, queries: pkg/internal/kafka/queries.sql, gen: {go: {<<: *go, out: pkg/internal/kafka/kafkadb}}}
