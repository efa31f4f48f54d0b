# A scaled site on the host's ports 8001 and 8002, for the proxy in nginx.conf.
# Put the four required variables in deploy/.env, then: docker compose -f deploy/compose.yaml up -d

x-bgsite: &bgsite
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    BGSITE_URL: ${BGSITE_URL:?}
    BGSITE_SECRET_KEY: ${BGSITE_SECRET_KEY:?}
    BGSITE_DICE_KEY: ${BGSITE_DICE_KEY:?}
    DATABASE_URL: postgresql://bgsite@postgres/bgsite
    # Not in the URL, where some characters would have to be escaped.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://valkey
    EMAIL_URL: ${EMAIL_URL:-}
    BGSITE_EMAIL_FROM: ${BGSITE_EMAIL_FROM:-}
    BGSITE_ENGINE: ${BGSITE_ENGINE:-}
    BGSITE_OUTGOING_ALLOW: ${BGSITE_OUTGOING_ALLOW:-}
    BGSITE_RATE_LIMITS: ${BGSITE_RATE_LIMITS:-on}
    # The ports are published on loopback alone, so whatever connects is the host's proxy.
    BGSITE_PROXIES: "*"
  volumes: ["data:/data"]
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_started }

services:
  web-1:
    <<: *bgsite
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8001:8000"]
  web-2:
    <<: *bgsite
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *bgsite
    command: worker --queues play,bots
  analysis:
    <<: *bgsite
    command: worker --queues analysis
  beat:
    <<: *bgsite
    command: beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    # Small log files would otherwise also lower these two from their usual values.
    command: postgres --min-wal-size=80MB --max-wal-size=1GB
    environment:
      # Every move waits while a new log file is made, and a large job makes many.
      POSTGRES_INITDB_ARGS: --wal-segsize=1
      POSTGRES_USER: bgsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -U bgsite -h 127.0.0.1
      interval: 2s
      retries: 30
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: valkey-server --save ""

volumes:
  data:
  postgres:
