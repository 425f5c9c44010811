#!/bin/sh
# Runs a command in a new network namespace that has only loopback. If none can be made, the command does not run.
set -e
tools=/usr/sbin:/usr/bin:/sbin:/bin
if [ "$(PATH=$tools id -u)" != 0 ]; then
  # A user namespace lends the right to bring loopback up. The command then runs as the same user, without it.
  borrow='--user --map-current-user --keep-caps'
  set -- "$(PATH=$tools command -v setpriv)" --ambient-caps=-all --inh-caps=-all "$@"
fi
exec "$(PATH=$tools command -v unshare)" $borrow --net /bin/sh -c '(PATH=$0 ip link set lo up) && exec "$@"' "$tools" "$@"
