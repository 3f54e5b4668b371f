# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# ib-linkmon status

style=table
for argument; do
	shift
	case $argument in
	--json | --brief)
		[ "$style" = table ] || misuse 'give only one of --json and --brief'
		style=${argument#--}
		;;
	*) set -- "$@" "$argument" ;;
	esac
done
no_options "$@"
need_files

colour=
[ ! -t 1 ] || [ -n "${NO_COLOR:-}" ] || [ "${TERM:-dumb}" = dumb ] || colour=yes

# With nothing to choose or to paint, the files are the answer, with a blank line between.
if [ "$style$colour$*" = table ]; then
	exec cat "$files/summary" - "$files/health" <<-END

	END
fi
WANTED=$* STYLE=$style COLOUR=$colour run_awk status "$files/summary" "$files/health"
