# docker build -t ewankb-server .
# docker run -d -v ~/.ewankb:/data -p 22902:22902 -e EWANKB_TOKEN ewankb-server [FLAGS]
# Without a token or --open, every caller outside the container gets 403.

# Deno comes from npm, so the build needs nothing but an npm registry or its mirror.
FROM node:22-bookworm-slim AS build
ARG NPM_CONFIG_REGISTRY
RUN npm install --prefix /opt/deno deno@2.9.6 \
  && cp "$(node -p 'require("/opt/deno/node_modules/deno/install_api.cjs").runInstall()')" /usr/local/bin/deno
WORKDIR /src
COPY . .
RUN deno task bundle

FROM debian:bookworm-slim
COPY --from=build /usr/local/bin/deno /usr/local/bin/
COPY --from=build /src/dist/ewankb-server.js /usr/local/lib/
COPY deploy/docker-entrypoint.sh /usr/local/bin/ewankb-server
# Any user may keep state, so that --user works. /data may then be read-only.
RUN chmod 755 /usr/local/bin/ewankb-server \
  && useradd --uid 10001 --no-create-home ewankb \
  && install -d -o ewankb /data \
  && install -d -m 1777 /var/lib/ewankb-server
# Rootless engines deliver a published port from the container's own address, so that must not count as local.
ENV EWANKB_HOME=/data \
  EWANKB_IN_CONTAINER=1 \
  EWANKB_STATE_DIR=/var/lib/ewankb-server \
  DENO_DIR=/var/lib/ewankb-server/deno \
  DENO_NO_UPDATE_CHECK=1
USER 10001
WORKDIR /var/lib/ewankb-server
EXPOSE 22902
# `status` finds the port in the PID file, so it follows --port.
HEALTHCHECK --interval=30s --timeout=15s --start-period=15s CMD ["ewankb-server", "status"]
ENTRYPOINT ["ewankb-server"]
