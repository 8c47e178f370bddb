#!/usr/bin/env bash
# Strength in Quake: ten-minute duels against a stock bot, each seed from both seats.
#
#   quake-duels.sh BOT [TOURNAMENT OPTION…]
#
# Prints the tournament's table, and the bot's share of the two scores with its 95% interval.
# MATCHES (200), MAPS, OPPONENT (stock:dark:5) and FRAGLOG (fraglog) change the defaults.
set -euo pipefail
export LC_ALL=C

bot=${1:?usage: quake-duels.sh BOT [TOURNAMENT OPTION…]}
opponent=${OPPONENT:-stock:dark:5}
matches=$(mktemp)
trap 'rm -f "$matches"' EXIT

# The champion was tuned on seeds below 10.
"${FRAGLOG:-fraglog}" tournament "$bot" "$opponent" --world quake3 --seed 1001 --matches "${MATCHES:-200}" \
  --maps "${MAPS:-aggressor,q3dm6ish,pul1duel-oa,dm6ish,oa_rpg3dm2}" --csv-matches "$matches" "${@:2}"

# A share is a ratio of sums, and the two matches of a seed count as one sample.
awk -F, -v opponent="$opponent" '
  NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
  {
    gsub(/"[^"]*"/, "a name with commas")
    seat = $column["name0"] == opponent
    ours = $column["score" seat]; both = ours + $column["score" (1 - seat)]
    pair = $column["map"] " " $column["seed"]
    pair_ours[pair] += ours; pair_both[pair] += both
    seat_ours[seat] += ours; seat_both[seat] += both
  }
  END {
    total = seat_both[0] + seat_both[1]; share = (seat_ours[0] + seat_ours[1]) / total
    for (pair in pair_both) { pairs++; squares += (pair_ours[pair] - share * pair_both[pair]) ^ 2 }
    margin = pairs > 1 ? 1.96 * sqrt(squares * pairs / (pairs - 1)) / total : 1
    printf "\nshare %.3f ± %.3f; from the first seat %.3f, from the second %.3f\n",
      share, margin, seat_ours[0] / seat_both[0], seat_ours[1] / seat_both[1]
  }' "$matches"
