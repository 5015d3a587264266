# From the top of the repository: docker build -f deploy/Dockerfile -t ssh-arcade .

FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock ./
COPY .cargo .cargo
COPY benches benches
COPY migrations migrations
COPY src src
RUN cargo build --profile host --locked

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin arcade \
    && install -d -o arcade -g arcade -m 0700 /var/lib/arcade
COPY --from=build /src/target/host/arcade /usr/local/bin/arcade
USER 10001:10001
ENV ARCADE_DATA_DIR=/var/lib/arcade ARCADE_LISTEN=0.0.0.0:2222
VOLUME /var/lib/arcade
EXPOSE 2222
HEALTHCHECK --interval=30s --timeout=10s CMD ["arcade", "status"]
ENTRYPOINT ["arcade"]
CMD ["serve"]
