#!/usr/bin/env bash
# Build the Windows installer on Debian, then install, smoke-test and uninstall it under wine 8.
# Needs wine, wine64, nsis, binutils, fonts-dejavu-core and micromamba.
#
#   try-under-wine.sh SCRATCH_FOLDER                  the installer
#   try-under-wine.sh SCRATCH_FOLDER test [ARGS...]   the tests instead; ARGS go to pytest
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" && cd "$1"
unset DISPLAY
export WINEPREFIX="$PWD/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
# The Windows user. Code page 1252 has one of these accents and lacks the others.
export USER="Zoë Łęcka" LC_ALL=C.UTF-8
# wine hides QT_ variables from its programs, unless they are prefixed.
export WINEQT_QPA_PLATFORM=offscreen WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu
system32="$WINEPREFIX/drive_c/windows/system32"

for_windows() {
  python3 -m pip install --quiet --no-compile --upgrade --platform win_amd64 --python-version 3.11 \
    --only-binary=:all: "$@"
}

if [ ! -e ready ]; then
  wineboot -i
  winecfg -v win10
  micromamba create -y -q -p "$PWD/python" --platform win-64 -c conda-forge python=3.11 icu
  rm -rf python/lib
  # pip reads markers for the system that it runs on, so they are settled here.
  grep -v "== 'darwin'\|>= '3.12'" "$checkout/installers/requirements.txt" | cut -d';' -f1 >wanted.txt
  for_windows --no-deps --target python/Lib/site-packages -r wanted.txt
  # numpy crashes on wine's C runtime, and Qt needs the ICU that Windows has and wine lacks.
  cp python/ucrtbase.dll python/Library/bin/icu{uc,dt}[0-9]*.dll "$system32"
  icu=$(basename python/Library/bin/icuuc[0-9]*.dll .dll)
  objdump -p python/Lib/site-packages/PySide6/Qt6Core.dll |
    awk -v icu="$icu" 'BEGIN { print "EXPORTS" }
      /DLL Name/ { inside = $3 == "icuuc.dll" }
      inside && $3 ~ /^(ucnv|UCNV|u)_/ { print $3 " = " icu "." $3 "_" substr(icu, 6) }' >icuuc.def
  ld -m i386pep --shared -e 0 -o "$system32/icuuc.dll" icuuc.def
  # Rust's libraries want their random numbers from a DLL that wine lacks too.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >prng.def
  ld -m i386pep --shared -e 0 -o "$system32/bcryptprimitives.dll" prng.def
  touch ready
fi

python3 -m pip install --quiet --no-deps --no-compile --upgrade --target python/Lib/site-packages "$checkout"
export WINEPATH="Z:$PWD/python;Z:$PWD/python/Library/bin"

if [ "${2-}" = test ]; then
  # In a folder of their own, where PyInstaller does not find them. odfpy has no wheel.
  if [ ! -e testing/odf ]; then
    for_windows --target testing hypothesis pypdf pytest pytest-qt xlwt
    python3 -m pip install --quiet --no-compile --target testing odfpy
  fi
  scratch=$PWD
  cd "$checkout"
  PYTHONPATH="Z:$scratch/testing" wine "$scratch/python/python.exe" -m pytest -p no:cacheprovider \
    --ignore tests/training "${@:3}" </dev/null 2>&1 | cat
  exit
fi

wine python/python.exe "$checkout/installers/build.py" --here --app-only </dev/null 2>&1 | cat
unset WINEPATH
version=$(sed -n 's/^VERSION = "\(.*\)"/\1/p' "$checkout/desktop/pitchload_desktop/__init__.py")
# A 64-bit installer, since 64-bit wine runs no other.
makensis -V2 "-XTarget amd64-unicode" -DVERSION="$version" -DAPP="$checkout/dist/pitchload" -DOUT="$PWD/Pitchload.exe" \
  "$checkout/installers/pitchload.nsi"

wine Pitchload.exe /S
user="$WINEPREFIX/drive_c/users/$USER/AppData"
app="$user/Local/Programs/Pitchload"
test -e "$user/Roaming/Microsoft/Windows/Start Menu/Programs/Pitchload.lnk"
python3 "$checkout/installers/smoke.py" wine "$app/pitchload.exe"
# Windows has this folder on the PATH, and wine does not.
env -u PITCHLOAD_HOME WINEPATH="C:\\users\\$USER\\AppData\\Local\\Microsoft\\WindowsApps" \
  wine cmd /c pitchload.cmd set name Rovers </dev/null 2>&1 | cat
wine "$app/uninstall.exe" /S
wineserver -w
test ! -e "$app"
test ! -e "$user/Roaming/Microsoft/Windows/Start Menu/Programs/Pitchload.lnk"
test -s "$user/Local/Pitchload/My club/club.sqlite"
echo "Installed, smoke-tested and uninstalled, and the club is still there."
