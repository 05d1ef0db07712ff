# Two replicas behind Caddy, which gets a certificate if DOMAIN is a public name.
name: greenroom

services:
  greenroom:
    build: ..
    deploy:
      replicas: 2
    environment:
      GREENROOM_DATABASE_URL: postgresql://greenroom@postgres/greenroom
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password}
      GREENROOM_REDIS_URL: redis://redis
      GREENROOM_PROXIES: "1"
      GREENROOM_API_KEY: ${GREENROOM_API_KEY:-}
      GREENROOM_ORIGINS: ${GREENROOM_ORIGINS:-}
      SLACK_BOT_TOKEN: ${SLACK_BOT_TOKEN:-}
      SLACK_SIGNING_SECRET: ${SLACK_SIGNING_SECRET:-}
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    stop_grace_period: 40s
    restart: unless-stopped

  postgres:
    image: postgres:16
    environment:
      POSTGRES_USER: greenroom
      POSTGRES_PASSWORD: *password
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username greenroom
      interval: 5s
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    restart: unless-stopped

volumes:
  postgres:
  caddy:
