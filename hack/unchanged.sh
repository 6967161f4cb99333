#!/usr/bin/env bash
# Usage: unchanged.sh COMMAND...
# Runs a command and fails if it changed the working tree. Uncommitted work that was there before does not count.
set -euo pipefail

# The tree is written through an index of its own, so that what the user has staged stays as it is.
snapshot() (
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	export GIT_INDEX_FILE=$scratch/index
	git add --all
	git write-tree
)

before=$(snapshot)
"$@"
after=$(snapshot)
if [ "$before" != "$after" ]; then
	git --no-pager diff --stat "$before" "$after" >&2
	echo "These files were out of date, and are now rewritten. Commit them." >&2
	exit 1
fi
