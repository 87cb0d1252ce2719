FROM debian:12-slim AS build
WORKDIR /source
COPY . .
RUN scripts/image-root /image

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENTRYPOINT ["/schedlint"]
