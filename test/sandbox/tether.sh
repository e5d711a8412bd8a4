#!/bin/sh
# Runs a program so that it dies with its parent. See tether.go for the layout
# of the directory in which this script is called through a link.
dir=${0%/*}
program=$dir/program/${0##*/}

# envtest asks for the help text without making a process group first.
[ "$*" = --help ] && exec "$program" --help

echo $$ >"$dir/pid"
exec 3<"$dir/lifeline"
(
	trap '' TERM
	read -r _ <&3
	kill -s KILL -- "-$$"
) >/dev/null 2>&1 &
exec "$program" "$@" 3<&-
