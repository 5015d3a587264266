# Adds the web, with Caddy in front for TLS. From the top of the repository:
#     ARCADE_HOST=arcade.example.com docker compose -f deploy/compose.yaml -f deploy/compose.web.yaml up -d
services:
  arcade:
    environment:
      ARCADE_PUBLIC_ADDRESS: ${ARCADE_HOST:?name the host}:2222
      ARCADE_WEB_ADDRESS: https://${ARCADE_HOST}
      ARCADE_WEB_LISTEN: 127.0.0.1:8080
      ARCADE_WEB_PROXIES: 127.0.0.1

  caddy:
    image: caddy:2
    restart: unless-stopped
    network_mode: host
    environment:
      ARCADE_WEB_ADDRESS: https://${ARCADE_HOST}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
