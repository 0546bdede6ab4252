# Every Fanlane setting, at its default. Copy this file, keep the keys that you
# change, and pass it with --config or FANLANE_CONFIG. Flags and environment
# variables win over it; see docs/configuration.md.
#
# Generated from config.go by "make generate".

database:
  # URL of Fanlane's own database, on Postgres 15 or later. Required.
  url: ""
  # url_file: /run/secrets/database_url

kafka:
  # Bootstrap brokers, each as host:port. Required by relay, dispatcher and dlq.
  # With them, api shows lag on its dashboard.
  brokers: []
  # Topic that carries events.
  events_topic: fanlane.events
  # Topic that carries dead letters.
  dlq_topic: fanlane.dlq
  # Partitions of a topic that Fanlane creates, and so the most dispatchers that
  # can work.
  partitions: 24
  # Replicas of a topic that Fanlane creates. 0 leaves it to the broker.
  replication_factor: 0
  # Retention of a topic that Fanlane creates. Kafka keeps bodies this long,
  # even a deleted tenant's.
  retention: 7d
  # Largest request that the brokers take. Fanlane's are within 1 MB anyway,
  # unless a single record is larger.
  max_request_size: 100MiB

  tls:
    # Connect to the brokers over TLS.
    enabled: false
    # PEM certificates to trust in place of the system's.
    ca_file: ""
    # PEM client certificate, for mutual TLS.
    cert_file: ""
    # PEM key of the client certificate.
    key_file: ""
    # Name to expect in the brokers' certificates, if not the one dialled.
    server_name: ""

  sasl:
    # SASL mechanism, if the brokers want one. One of PLAIN, SCRAM-SHA-256,
    # SCRAM-SHA-512, OAUTHBEARER.
    mechanism: ""
    # User, for PLAIN and SCRAM.
    username: ""
    # Password of that user.
    password: ""
    # password_file: /run/secrets/kafka_sasl_password

    oauth:
      # URL of the token endpoint. Required for OAUTHBEARER.
      token_url: ""
      # Client id at the token endpoint. Required for OAUTHBEARER.
      client_id: ""
      # Secret of that client. Required for OAUTHBEARER.
      client_secret: ""
      # client_secret_file: /run/secrets/kafka_sasl_oauth_client_secret
      # Scopes to ask for, separated by spaces.
      scope: ""
      # SASL extensions to send with the token, like
      # logicalCluster=lkc-1,identityPoolId=pool-1.
      extensions: ""

relay:
  # URLs of application databases whose outboxes are relayed too.
  sources: []
  # sources_file: /run/secrets/relay_sources

dispatcher:
  # Consumer group of the dispatchers.
  group: fanlane-dispatcher
  # Memory that one dispatcher plans its work around.
  memory: 256MiB
  # How long requests in flight get to finish at a stop or a rebalance.
  drain: 5s
  # How long a dispatcher that has died keeps its partitions. The brokers limit
  # the choice.
  session_timeout: 8s

dlq:
  # Consumer group of the dlq service.
  group: fanlane-dlq
  # How long dead letters are kept.
  retention: 90d
  # How long a dlq service that has died keeps its partitions. The brokers limit
  # the choice.
  session_timeout: 10s

log:
  # How long the delivery log is kept.
  retention: 72h
  # What the delivery log records. With failures, a delivery that succeeds at
  # once is left out. One of all, failures.
  keep: all
  # Least severe line that the process writes to standard error. One of debug,
  # info, warn, error.
  level: info
  # Form of those lines. With auto, console on a terminal and JSON elsewhere.
  # One of auto, json, console.
  format: auto

audit:
  # How long the audit log's entries are kept. The api service deletes older
  # ones.
  retention: 400d

hold:
  # How long a delivery is held for a paused or disabled endpoint or a suspended
  # tenant, or waits to be pulled, before it becomes a dead letter. Under strict
  # ordering any wait counts, and the endpoint is disabled first.
  max_age: 30d

breaker:
  # How many of an endpoint's latest attempts the breaker looks at.
  window: 100
  # Share of failures among them above which the endpoint is failing.
  failure_ratio: 0.5
  # How long an endpoint may be failing before it is disabled. One whose latest
  # attempt succeeded is spared, and ten successes in a row end the period.
  for: 1h

egress:
  # Networks that endpoints may be on although they are not public, like
  # 10.20.0.0/16.
  allow_cidrs: []
  # Allow endpoints without TLS.
  allow_http: false
  # URL of a proxy for webhooks. HTTPS_PROXY and its kin are not used for them.
  proxy: ""
  # proxy_file: /run/secrets/egress_proxy
  # PEM certificates to trust for endpoints.
  ca_file: ""

secrets:
  # Where signing secrets, custom headers and credentials are kept. One of
  # database, vault.
  backend: database
  # Random text of 16 bytes or more that seals secrets. Required by dispatcher
  # and api under the database backend.
  master_key: ""
  # master_key_file: /run/secrets/secrets_master_key
  # Other master keys that may open secrets while the key is being changed.
  old_master_keys: []
  # old_master_keys_file: /run/secrets/secrets_old_master_keys

  vault:
    # URL of Vault or of a Vault Proxy, which may be unix:///path. Required
    # under the vault backend.
    address: ""
    # Vault token, which is renewed while Vault allows. Its file is read again
    # for each call. Leave it unset behind a Vault Proxy with auto-auth.
    token: ""
    # token_file: /run/secrets/secrets_vault_token
    # Vault namespace of the mount, such as admin/payments.
    namespace: ""
    # Mount path of a KV version 2 engine.
    mount: secret

smtp:
  # Mail server for notices to tenants. Without one, no mail is sent.
  host: ""
  # Port of the mail server.
  port: 587
  # User on the mail server, if it wants one.
  username: ""
  # Password of that user.
  password: ""
  # password_file: /run/secrets/smtp_password
  # Sender of the notices. Required with a mail server.
  from: ""
  # How the connection to the mail server is encrypted. One of starttls, tls,
  # none.
  tls: starttls
  # Name to greet the mail server with. Unset, it is the host's name if that is
  # a full one, and otherwise its address.
  helo: ""

api:
  # Address of the HTTP API, the portal and the dashboard.
  listen: 127.0.0.1:8080
  # Where browsers reach api, like https://webhooks.example.com or
  # https://example.com/webhooks. Sign-in links begin with it, and under https
  # cookies are Secure. Unset, it is taken from each request.
  public_url: ""
  # Bearer token of the operator. Required by api.
  admin_token: ""
  # admin_token_file: /run/secrets/api_admin_token
  # Requests a second that one tenant's API keys may make to each api process. 0
  # is no limit. An operator's token has none.
  rate_limit: 1000
  # Networks of the proxies in front of api, like 10.0.0.0/8. Behind them,
  # failed sign-ins are counted by the address in X-Forwarded-For. Unset, all
  # clients of a proxy count as one.
  trusted_proxies: []

portal:
  # Name in the portal's header and titles, in place of Fanlane's. At most 60
  # characters.
  name: ""
  # PNG, JPEG, GIF, WebP or SVG of at most 512 KiB for the portal's header. api
  # reads it at start.
  logo_file: ""
  # Colour of the portal's buttons and links, like #0b7a5c. In YAML it needs
  # quotes.
  accent: ""
  # Origins that may frame the portal, like https://app.example.com or
  # https://*.example.com. It takes HTTPS, except on localhost.
  frame_ancestors: []

ops:
  # Address of /healthz, /readyz and /metrics; port 0 takes a free one. Unset,
  # it is on 127.0.0.1: serve 9470, relay 9471, dispatcher 9472, dlq 9473, api
  # 9474.
  listen: ""

tracing:
  # URL of a collector that takes OTLP over HTTP, like http://localhost:4318.
  # Without one, the OTEL_* variables apply.
  endpoint: ""
  # Headers for the collector, each as name=value.
  headers: []
  # headers_file: /run/secrets/tracing_headers
  # Share of the events without a traceparent for which the relay begins a
  # trace.
  sample_ratio: 0
