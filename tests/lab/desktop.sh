#!/bin/sh
# Usage: desktop.sh create PREFIX        makes the Wine prefix that every desktop starts from
#        desktop.sh serve PREFIX LIFE    runs a desktop on a throwaway copy of it, and prints "ready"
# SCREEN is the screen's size, such as 1600x1000, and DPI its dots per inch.
# LIFE is "attached" (until stdin closes) or "detached". Runs as process 1 of its namespace: all ends with it.
set -eu
mode=$1 template=$2

# A background process that kept our stdout would keep the caller's pipe open.
quietly() { "$@" </dev/null >/dev/null 2>&1; }

mkfifo /tmp/display-ready
quietly Xvfb "$DISPLAY" -screen 0 "${SCREEN}x24" -nolisten tcp -nolisten local -noreset -displayfd 3 3>/tmp/display-ready &
read -r _ </tmp/display-ready

if [ "$mode" = create ]; then
  export WINEPREFIX="$template"
  quietly wine wineboot --init
  # Without this the window manager draws the title bars, and captures lack them.
  quietly wine reg add 'HKCU\Software\Wine\X11 Driver' /v Decorated /d N /f
  wineserver -w
  ln -sfn /host "$template/dosdevices/z:"
  exit
fi

# By default every new window would take the focus, whatever its show flag.
echo '<openbox_config xmlns="http://openbox.org/3.4/rc"><focus><focusNew>no</focusNew></focus></openbox_config>' >/tmp/rc.xml
mkfifo /tmp/manager-ready
quietly openbox --config-file /tmp/rc.xml --startup 'sh -c "echo >/tmp/manager-ready"' &
read -r _ </tmp/manager-ready
# Without a compositor the covered parts of a window capture black.
quietly xcompmgr &

mkdir "$WINEPREFIX" /tmp/upper /tmp/work
mount -t overlay overlay -o "lowerdir=$template,upperdir=/tmp/upper,workdir=/tmp/work" "$WINEPREFIX" 2>/dev/null ||
  cp -a "$template/." "$WINEPREFIX"
mkdir "$WINEPREFIX/drive_c/deno"
ln -s "$NPM_CACHE" "$WINEPREFIX/drive_c/deno/npm"
# WPF throws on a font whose path has no drive letter.
ln -s /usr/share "$WINEPREFIX/dosdevices/y:"
if [ "$DPI" != 96 ]; then
  quietly wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d "$DPI" /f
  # Wine reads the setting when it starts.
  wineserver -w
fi
quietly wineserver -p
quietly wine wineboot
# Wine closes its desktop a second after the last window, and the next program would pay for a new one.
sleep infinity | wine cmd >/dev/null 2>&1 &

echo ready
exec >/dev/null
if [ "$3" = attached ]; then cat; else wait; fi
