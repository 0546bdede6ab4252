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
  - {<<: *package, queries: pkg/internal/policy/queries.sql, gen: {go: {<<: *go, out: pkg/internal/policy/policydb}}}
  - {<<: *package, queries: pkg/internal/tenant/queries.sql, gen: {go: {<<: *go, out: pkg/internal/tenant/tenantdb}}}
  - {<<: *package, queries: pkg/internal/endpoint/queries.sql, gen: {go: {<<: *go, out: pkg/internal/endpoint/endpointdb}}}
  - {<<: *package, queries: pkg/internal/history/queries.sql, gen: {go: {<<: *go, out: pkg/internal/history/historydb}}}
  - {<<: *package, queries: pkg/internal/catalog/queries.sql, gen: {go: {<<: *go, out: pkg/internal/catalog/catalogdb}}}
  - {<<: *package, queries: pkg/internal/source/queries.sql, gen: {go: {<<: *go, out: pkg/internal/source/sourcedb}}}
  - {<<: *package, queries: pkg/internal/secrets/queries.sql, gen: {go: {<<: *go, out: pkg/internal/secrets/secretsdb}}}
  - {<<: *package, queries: pkg/internal/keyring/queries.sql, gen: {go: {<<: *go, out: pkg/internal/keyring/keyringdb}}}
  - {<<: *package, queries: pkg/internal/backlog/queries.sql, gen: {go: {<<: *go, out: pkg/internal/backlog/backlogdb}}}
  - {<<: *package, queries: pkg/internal/vitals/queries.sql, gen: {go: {<<: *go, out: pkg/internal/vitals/vitalsdb}}}
  - {<<: *package, queries: pkg/internal/deadletter/queries.sql, gen: {go: {<<: *go, out: pkg/internal/deadletter/deadletterdb}}}
  - {<<: *package, queries: pkg/internal/replay/queries.sql, gen: {go: {<<: *go, out: pkg/internal/replay/replaydb}}}
  - {<<: *package, queries: pkg/internal/retention/queries.sql, gen: {go: {<<: *go, out: pkg/internal/retention/retentiondb}}}
  - {<<: *package, queries: pkg/internal/erasure/queries.sql, gen: {go: {<<: *go, out: pkg/internal/erasure/erasuredb}}}
  - {<<: *package, queries: pkg/internal/notice/queries.sql, gen: {go: {<<: *go, out: pkg/internal/notice/noticedb}}}
  - {<<: *package, queries: pkg/internal/adoption/queries.sql, gen: {go: {<<: *go, out: pkg/internal/adoption/adoptiondb}}}
  - {<<: *package, queries: pkg/internal/session/queries.sql, gen: {go: {<<: *go, out: pkg/internal/session/sessiondb}}}
  - {<<: *package, queries: pkg/internal/chart/queries.sql, gen: {go: {<<: *go, out: pkg/internal/chart/chartdb}}}
  - {<<: *package, queries: pkg/internal/pipeline/queries.sql, gen: {go: {<<: *go, out: pkg/internal/pipeline/pipelinedb}}}
  - {<<: *package, queries: pkg/internal/doctor/queries.sql, gen: {go: {<<: *go, out: pkg/internal/doctor/doctordb}}}
  - {<<: *package, queries: pkg/internal/explorer/queries.sql, gen: {go: {<<: *go, out: pkg/internal/explorer/explorerdb}}}
  - {<<: *package, queries: pkg/internal/portal/queries.sql, gen: {go: {<<: *go, out: pkg/internal/portal/portaldb}}}
  - {<<: *package, queries: pkg/internal/dashboard/queries.sql, gen: {go: {<<: *go, out: pkg/internal/dashboard/dashboarddb}}}
