# From the top of the repository: docker compose -f deploy/compose.yaml up -d
name: ssh-arcade

services:
  arcade:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    # A published port would show every IPv6 player as one address, with one set of limits and bans.
    network_mode: host
    environment:
      ARCADE_LISTEN: "[::]:2222"
      # The host and port that players use, for invites.
      ARCADE_PUBLIC_ADDRESS: localhost:2222
    volumes:
      - data:/var/lib/arcade
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536

volumes:
  data:
