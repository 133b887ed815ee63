#!/usr/bin/env bash
# Puts this folder's Pitchload in your applications menu.
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
entry=$(<"$folder/pitchload.desktop")
mkdir -p "$menu"
printf '%s\n' "${entry//@FOLDER@/"$folder"}" >"$menu/pitchload.desktop"
