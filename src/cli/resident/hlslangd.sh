#!/bin/sh
# `hlslangd` for POSIX shells. While the server runs it starts no Node, and waits for no other process unless there is
# much to print. In any other case it hands over to one of the Node programs beside it. folder.ts describes the files.

folder=${HLSLANGD_DIR:-${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}}/hlslangd-${USER:-${LOGNAME:-}}-@DIGEST@
slots=@SLOTS@
patience=5

hand_over() {
  program=$1 self=$0
  shift
  while :; do
    case $self in */*) here=${self%/*} ;; *) here=. ;; esac
    [ -h "$self" ] || exec node "$here/$program" "$@"
    self=$(readlink "$self")
    case $self in /*) ;; *) self=$here/$self ;; esac
  done
}

# Fails if nobody reads the bell. Opening it both ways first keeps the open from waiting for a reader.
ring() {
  [ -p "$folder/bell" ] && [ -O "$folder/bell" ] && echo "$1 $slot $$" 9<>"$folder/bell" >"$folder/bell" 9<&-
} 2>/dev/null

# Under `set -C` only one client can make a slot's request, which is the lock.
claim_slot() {
  slot=$(($$ % slots)) tries=0
  until { printf '%s\0' $$ "$PWD" "$screen" "$@" && umask; } 2>/dev/null >"$folder/$slot.request"; do
    slot=$(((slot + 1) % slots)) tries=$((tries + 1))
    [ $tries -lt $slots ] || return 1
  done
}

# Sets `outcome` to an exit status, `declined` or `silent`. `read` has no time limit, but it ends when a pipe has no
# writer, so a `sleep` holds the reply's pipe open for a second at a time.
await_reply() {
  silent=0
  while ring ring; do
    { sleep 1 8<&- 2>/dev/null & } >"$reply"
    silent=$((silent + 1))
    while [ -z "$outcome" ] && IFS= read -r line <&8; do
      # What is left in the pipe from the slot's last client has another's number.
      case $line in
      "$$ busy") silent=0 ;;
      "$$ 1 "*) printf '%s\n' "${line#* * }" 2>/dev/null || outcome=declined ;;
      "$$ 2 "*) printf '%s\n' "${line#* * }" >&2 ;;
      "$$ file1 "*) cat "$folder/${line#* * }" 2>/dev/null || outcome=declined ;;
      "$$ file2 "*) cat "$folder/${line#* * }" >&2 ;;
      "$$ end "*) outcome=${line#* * } ;;
      esac
    done
    { kill $! && wait $!; } 2>/dev/null
    [ -z "$outcome" ] || return
    [ $silent -lt $patience ] || outcome=silent
    [ -z "$outcome" ] || return
  done
}

outcome= screen=none
if [ -t 2 ]; then
  screen=color
  [ -z "${NO_COLOR:-}" ] || screen=plain
fi
set -C
trap '' PIPE
if [ "${1:-}" != --stop-server ] && [ ! -h "$folder" ] && [ -O "$folder" ] && [ -p "$folder/bell" ] && claim_slot "$@"; then
  reply=$folder/$slot.reply
  if [ -p "$reply" ] && [ -O "$reply" ]; then
    await_reply 9<>"$reply" 8<"$reply" 9<&-
    ring done
  fi
fi

case $outcome in
[0-9]*) exit "$outcome" ;;
declined) hand_over hlslang.cjs "$@" ;;
silent) rm -rf "$folder" ;;
esac
hand_over hlslangd.cjs "$@"
