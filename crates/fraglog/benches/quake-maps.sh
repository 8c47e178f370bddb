#!/usr/bin/env bash
# Plays a bot against a stock bot on each map that OpenArena lists for deathmatch, and prints how long it was stuck.
#
#   quake-maps.sh BOT [PLAY OPTION…]
#
# FRAGLOG (fraglog) names the binary. Needs unzip.
set -euo pipefail
export LC_ALL=C

bot=${1:?usage: quake-maps.sh BOT [PLAY OPTION…]}

deathmatch_maps() {
  for archive in /usr/lib/openarena-server/baseoa/*.pk3; do
    unzip -p "$archive" scripts/arenas.txt 'scripts/*.arena' 2>/dev/null || true
  done | tr -d '\r"' | awk '$1 == "map" { map = tolower($2) } $1 == "type" && /ffa|tourney|single/ { print map }' | sort -u
}

for map in $(deathmatch_maps); do
  printf '%-16s' "$map"
  "${FRAGLOG:-fraglog}" play --world quake3 --map "$map" --seed 2001 --json stock:dark:5 "$bot" "${@:2}" 2>&1 | awk '
    function field(text, name) { sub(".*\"" name "\": ?", "", text); return text + 0 }
    NR == 1 && split($0, part, /"name"/) != 3 { print }
    NR == 1 && 3 in part {
      printf "%3d : %-3d %4d pickups, stuck %.1f%%\n", field(part[3], "score"), field(part[2], "score"),
        field(part[3], "pickups"), 100 * field(part[3], "stuck_seconds") / field(part[1], "game_seconds")
    }' || true
done
