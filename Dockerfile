FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /out/ ./cmd/...

# One image holds all five programs, and the command chooses among them. It has
# no shell, so a health check is the program's own: "relay healthcheck".
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/ /usr/local/bin/
ENV FANLANE_API_LISTEN=:8080 FANLANE_OPS_LISTEN=:9470
EXPOSE 8080 9470
CMD ["fanlane", "serve"]
