# See docs/deployment.md. The secrets come from a file named .env beside this one.
name: resort

x-resort: &resort
  image: resort:local
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  volumes:
    - data:/data
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    RESORT_URL: ${RESORT_URL:?Set RESORT_URL in .env}
    RESORT_BIND: 0.0.0.0:8000
    DATABASE_URL: postgres://resort@postgres:5432/resort
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    # The port is published on loopback only, so whatever reaches it has come through this machine's proxy.
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-127.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    BACKUPS_KEPT: ${BACKUPS_KEPT:-14}
    API_RATE: ${API_RATE:-600}
    CALENDAR_NETWORKS: ${CALENDAR_NETWORKS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    IMAP_URL: ${IMAP_URL:-}
    STRIPE_SECRET_KEY: ${STRIPE_SECRET_KEY:-}
    STRIPE_WEBHOOK_SECRET: ${STRIPE_WEBHOOK_SECRET:-}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-checked: &checked
  interval: 60s
  timeout: 30s
  start_period: 3m

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: resort
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=resort]
      interval: 5s
      retries: 24

  # It holds only wake-up calls, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *resort
    command: [resort, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *resort
    command: [resort, run, web]
    ports:
      - 127.0.0.1:${RESORT_PORT:-8000}:8000
    healthcheck:
      <<: *checked
      test:
        - CMD
        - python
        - -c
        - "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/health/web/' % os.environ['RESORT_BIND'].split(':')[1])"

  general:
    <<: *resort
    command: [resort, run, general]
    healthcheck:
      <<: *checked
      test: [CMD, resort, health, --only, general]

  training:
    <<: *resort
    command: [resort, run, training]
    healthcheck:
      <<: *checked
      test: [CMD, resort, health, --only, training]

  # Its ticks show in the general worker's pulse. One beat is enough for any number of hosts.
  beat:
    <<: *resort
    command: [resort, run, beat]
    healthcheck:
      <<: *checked
      test: [CMD, resort, health, --only, general]

volumes:
  postgres:
  data:
