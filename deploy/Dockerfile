# From the repository's root: docker build -f deploy/Dockerfile -t emberbus:0.1.1 .

FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --path runtime/emberbus --root /out

FROM debian:bookworm-slim
# For outputs over HTTPS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/bin/emberbus /usr/local/bin/
COPY deploy/emberbus.toml /etc/emberbus/
RUN install -d -o 10001 -g 10001 /var/lib/emberbus
USER 10001:10001
ENV EMBERBUS_CACHE_DIR=/var/lib/emberbus/cache
VOLUME /var/lib/emberbus
EXPOSE 4747
ENTRYPOINT ["emberbus"]
CMD ["serve", "--config", "/etc/emberbus/emberbus.toml", "--listen", "0.0.0.0:4747"]
