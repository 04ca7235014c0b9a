#!/bin/sh
# Finder opens this in Terminal. The steps are the same as on Linux.
exec sh "$(dirname "$0")/Truco-Linux.sh" "$@"
