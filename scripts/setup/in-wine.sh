#!/bin/sh
# Runs a Windows program in /work/checkout. Start it in new network, mount and process namespaces: it then has only
# loopback, and its mounts and Wine's processes end with it.
set -e
root=$1 work=$2 packages=$3 npm=$4
shift 4
ip link set lo up
mkdir -p "$root/work" "$work/checkout/node_modules" "$work/npm" "$work/home" "$work/tmp"
mount --bind "$work" "$root/work"
mount --bind "$work/tmp" "$root/tmp"
mount --bind "$packages" "$root/work/checkout/node_modules"
mount --bind -o ro "$npm" "$root/work/npm"
mount --rbind /dev "$root/dev"
mount -t proc proc "$root/proc"
# Node for Windows cannot use a Unix pipe or terminal as its output, so it writes a file, which is shown as it grows.
: >"$work/output"
chroot "$root" env -i -C /work/checkout PATH=/usr/bin HOME=/work/home USER=研究者 LANG=C.UTF-8 NO_COLOR=1 \
  XDG_RUNTIME_DIR=/tmp WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=' npm_execpath='Z:\work\npm\bin\npm-cli.js' \
  wine "$@" </dev/null >>"$work/output" 2>&1 &
# When Wine's own server crashes, its programs would wait for ever.
tail --follow --lines=+1 --pid=$! "$work/output" | sed --unbuffered '/wineserver crashed/q75'
wait $!
