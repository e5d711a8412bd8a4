# The compiler runs natively and cross-compiles, so no platform needs emulation.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=dev
# The context has no .git, so Go cannot find the commit by itself.
ARG COMMIT=
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/refgate/refgate/internal/version.release=$VERSION \
    -X github.com/refgate/refgate/internal/version.commit=$COMMIT" \
    -o /refgate ./cmd/refgate

FROM gcr.io/distroless/static-debian12:nonroot
LABEL org.opencontainers.image.source=https://github.com/refgate/refgate \
      org.opencontainers.image.licenses=Apache-2.0
COPY LICENSE /LICENSE
COPY --from=build /refgate /refgate
# A number, so that the kubelet can check runAsNonRoot. Any other user works too.
USER 65532:65532
# Kong's Helm chart sets no command, so the bare entry point runs the controller.
ENTRYPOINT ["/refgate"]
