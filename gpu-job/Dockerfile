# The GPU worker. The stack assembles this image's context: see cdk/assets.ts.
# tfjs-node-gpu 4.22 needs CUDA 11, cuDNN 8 and x86-64, and breaks on Node 23 and later.
FROM --platform=linux/amd64 node:22-bookworm-slim AS node

FROM --platform=linux/amd64 nvidia/cuda:11.8.0-cudnn8-runtime-ubuntu22.04 AS base
COPY --from=node /usr/local/bin/node /usr/local/bin/
ENV PPIM_TENSORFLOW_DIR=/opt/tensorflow

FROM base AS tensorflow
# The installer compiles the binding if it cannot download one.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates g++ make python3
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
COPY setup-tensorflow.sh /tmp/
RUN bash /tmp/setup-tensorflow.sh

FROM base
COPY --from=tensorflow /opt/tensorflow /opt/tensorflow
COPY weights /opt/weights
COPY index.mjs /opt/worker/
RUN chmod -R a+rX /opt/weights /opt/worker && useradd --system --create-home --uid 10001 ppim
ENV PPIM_WEIGHTS=/opt/weights
USER 10001
ENTRYPOINT ["node", "/opt/worker/index.mjs"]
