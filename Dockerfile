# docker build .              the webhook's image, which holds only schedlint
# docker build --target ci .  an image for CI jobs, with a shell, git, helm and kustomize
ARG BASE=debian:12-slim
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN scripts/image-root /image

# Debian has neither tool, so they come from conda-forge.
FROM ${MICROMAMBA} AS tools
RUN micromamba create -y -p /tmp/tools -c conda-forge kubernetes-helm=4 kustomize=5

FROM ${BASE} AS ci
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git && rm -rf /var/lib/apt/lists/*
COPY --from=tools /tmp/tools/bin/helm /tmp/tools/bin/kustomize /usr/local/bin/
COPY --from=build /image/schedlint /usr/local/bin/
CMD ["schedlint", "--help"]

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENTRYPOINT ["/schedlint"]
