#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    gcc libc6-dev pkg-config libcglm-dev check python3 util-linux
