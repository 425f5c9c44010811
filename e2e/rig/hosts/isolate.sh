#!/bin/sh
# Runs a command in a new network namespace that has only loopback. If none can be made, the command does not run.
set -e
tools=/usr/sbin:/usr/bin:/sbin:/bin
[ "$(PATH=$tools id -u)" = 0 ] || as_root='--user --map-root-user'
exec "$(PATH=$tools command -v unshare)" $as_root --net /bin/sh -c '(PATH=$0 ip link set lo up) && exec "$@"' "$tools" "$@"
