FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package attesta

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --create-home --home-dir /var/lib/attesta attesta
COPY --from=build /source/target/release/attesta /usr/local/bin/attesta
USER 10001
ENV ATTESTA_HOME=/var/lib/attesta/data ATTESTA_MODELS=/var/lib/attesta/models
VOLUME /var/lib/attesta
EXPOSE 7437
ENTRYPOINT ["attesta"]
CMD ["serve", "--listen", "0.0.0.0:7437"]
