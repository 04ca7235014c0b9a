#!/bin/sh
# Starts Truco for this network and opens the browser. It needs no Python: uv fetches one.
# Inicia o Truco nesta rede e abre o navegador. Não precisa de Python: o uv baixa um.
cd "$(dirname "$0")" || exit
script="$PWD/$(basename "$0")"
PATH="$PATH:$PWD/.uv/bin"

has() { command -v "$1" >/dev/null; }

say() {
  case "${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}" in
    pt*) echo "$2" ;;
    *) echo "$1" ;;
  esac
}

# The window closes when this ends, so wait until the reason has been read.
fail() {
  say "$1" "$2" >&2
  if [ -t 0 ]; then
    say "Press Enter to close." "Aperte Enter para fechar."
    read -r _
  fi
  exit 1
}

# Some file managers run a script with no window, which would leave no way to stop the server.
if [ ! -t 0 ] && [ ! -t 1 ] && [ $# = 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "x-terminal-emulator -e" "konsole -e" "ptyxis --" "gnome-terminal --" "xfce4-terminal -x" "xterm -e"; do
    # shellcheck disable=SC2086
    if has "${terminal% *}"; then exec $terminal sh "$script"; fi
  done
fi

[ -f pyproject.toml ] || fail "Extract the whole ZIP first, and open this file from the new folder." \
  "Extraia o ZIP inteiro primeiro e abra este arquivo na pasta nova."

[ -d .venv ] || say "Setting Truco up. This takes a few minutes and the internet, only this once." \
  "Preparando o Truco. Isso leva alguns minutos e precisa de internet, só desta vez."

# On a Mac, python3 may be a stub that offers to install Xcode's tools.
if ! has uv && [ "$(uname)" != Darwin ] && has python3; then
  python3 run.py uv --version >/dev/null 2>&1
fi
if ! has uv; then
  installer=https://astral.sh/uv/install.sh
  if has curl; then curl -LsSf "$installer"; else wget -qO- "$installer"; fi |
    UV_UNMANAGED_INSTALL="$PWD/.uv/bin" sh >/dev/null
fi
if ! has uv || ! uv sync --quiet --inexact --no-dev; then
  fail "The download failed. Check the internet connection, and open this file again." \
    "O download falhou. Confira a internet e abra este arquivo de novo."
fi

# --proxy lets a tunnel that runs on this computer say who each visitor is.
uv run --no-sync truco --lan --open --proxy 127.0.0.1 "$@" || fail "Truco has stopped." "O Truco parou."
