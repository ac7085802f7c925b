#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

# The compiler builds tiltyard's sandbox.
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl gcc libc6-dev xz-utils

# Ubuntu's own Node is too old.
releases=https://nodejs.org/dist/latest-v24.x
cd "$(mktemp -d)"
curl -fsSL "$releases/SHASUMS256.txt" | grep 'linux-x64\.tar\.xz$' >checksum
read -r _ archive <checksum
curl -fsSLO "$releases/$archive"
sha256sum --check checksum
tar -xJf "$archive" -C /usr/local --strip-components=1 --no-same-owner

npm install --global --ignore-scripts /autograder/source/tiltyard-*.tgz
