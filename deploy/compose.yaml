# From the top of the repository: docker compose -f deploy/compose.yaml up -d
name: ssh-arcade

services:
  arcade:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "2222:2222"
    environment:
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
