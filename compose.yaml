# Put DISCORD_TOKEN in .env beside this file, then: docker compose up --build --detach
services:
  hitdice:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put the bot token in .env}
      DATABASE_URL: ${DATABASE_URL:-}
      DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
      DISCORD_PUBLIC_KEY: ${DISCORD_PUBLIC_KEY:-}
      DISCORD_API_BASE: ${DISCORD_API_BASE:-}
      SHARDS: ${SHARDS:-}
      RUST_LOG: ${RUST_LOG:-}
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
