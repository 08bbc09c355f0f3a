# Postgres, NATS, a server and two workers. docs/operators.md says how to make the passwords.
name: attesta

x-attesta: &attesta
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - attesta:/var/lib/attesta
  environment:
    ATTESTA_DATABASE_URL: postgres://attesta:${POSTGRES_PASSWORD:?set it in .env}@postgres/attesta
    ATTESTA_NATS_URL: nats://attesta:${NATS_ATTESTA_PASSWORD:?set it in .env}@nats:4222
    ATTESTA_METRICS_LISTEN: 0.0.0.0:7438
    # From .env. One that is left out is empty here, which counts as not set.
    ATTESTA_PUBLIC_URL: ${ATTESTA_PUBLIC_URL:-http://127.0.0.1:7437}
    ATTESTA_CONFIG: ${ATTESTA_CONFIG:-}
    ATTESTA_SEALING_KEY: ${ATTESTA_SEALING_KEY:-}
    ATTESTA_SEARCH: ${ATTESTA_SEARCH:-}
    ATTESTA_RUNS: ${ATTESTA_RUNS:-}
    ATTESTA_DRAIN: ${ATTESTA_DRAIN:-}
    ATTESTA_LOG: ${ATTESTA_LOG:-}
    ATTESTA_MODEL: ${ATTESTA_MODEL:-}
    ATTESTA_MODEL_PROVIDER: ${ATTESTA_MODEL_PROVIDER:-}
    ATTESTA_MODEL_URL: ${ATTESTA_MODEL_URL:-}
    ATTESTA_MODEL_API_KEY: ${ATTESTA_MODEL_API_KEY:-}
    ATTESTA_MODEL_CONTEXT_WINDOW: ${ATTESTA_MODEL_CONTEXT_WINDOW:-}
    ATTESTA_MODEL_TOKEN_BUDGET: ${ATTESTA_MODEL_TOKEN_BUDGET:-}
    ATTESTA_MODEL_CONCURRENCY: ${ATTESTA_MODEL_CONCURRENCY:-}
    ATTESTA_MODEL_REASONING_EFFORT: ${ATTESTA_MODEL_REASONING_EFFORT:-}
    ATTESTA_MODEL_PROXY: ${ATTESTA_MODEL_PROXY:-}
    HF_ENDPOINT: ${HF_ENDPOINT:-}
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_healthy }
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7438/readyz"]
    interval: 10s

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: attesta
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=attesta]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.15-alpine
    restart: unless-stopped
    command: [--config, /etc/nats/attesta.conf, --store_dir, /data, --http_port, "8222"]
    environment:
      # The inner quotes keep NATS from reading a password as a number.
      NATS_ATTESTA_PASSWORD: '"${NATS_ATTESTA_PASSWORD:?set it in .env}"'
      NATS_DEFAULT_PASSWORD: '"${NATS_DEFAULT_PASSWORD:?set it in .env}"'
    ports: ["127.0.0.1:4222:4222"]
    volumes:
      - ./config/nats.conf:/etc/nats/attesta.conf:ro
      - nats:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  server:
    <<: *attesta
    command: [serve, --no-work, --listen, "0.0.0.0:7437"]
    ports: ["127.0.0.1:7437:7437"]

  worker:
    <<: *attesta
    command: [worker]
    deploy: { replicas: 2 }

volumes:
  attesta:
  nats:
  postgres:
