# Scrapes the services of one machine on their default ports. For "fanlane serve"
# or "fanlane dev", the one target is 127.0.0.1:9470.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: fanlane
    static_configs:
      - targets: ["127.0.0.1:9471", "127.0.0.1:9472", "127.0.0.1:9473", "127.0.0.1:9474"]
