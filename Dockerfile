# An image for CI runners: docker build -t ascdrift .
FROM debian:12 AS build
COPY . /src
RUN /src/scripts/package

FROM debian:12-slim
COPY --from=build /src/dist/*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/*.deb \
 && rm -rf /var/lib/apt/lists/* /tmp/*.deb
CMD ["ascdrift", "--help"]
