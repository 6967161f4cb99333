#!/usr/bin/env bash
# Usage: system-packages.sh PROGRAM:PACKAGE...
# Installs the Debian or Ubuntu package of each program that is missing.
set -euo pipefail

packages=()
for pair in "$@"; do
	PATH=$PATH:/usr/sbin command -v "${pair%%:*}" >/dev/null || packages+=("${pair#*:}")
done
[ ${#packages[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
	echo "Install these with this system's package manager: ${packages[*]}" >&2
	exit 1
fi
sudo=()
[ "$(id -u)" = 0 ] || sudo=(sudo)
echo "Installing ${packages[*]}" >&2
"${sudo[@]}" apt-get update -qq
"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
