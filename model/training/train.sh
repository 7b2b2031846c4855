#!/usr/bin/env bash
# Retrains everything in model/ from a corpus folder: train.sh CORPUS [WORK]
# A step that has finished is not run again; delete WORK to start afresh.
set -euo pipefail
corpus=$(cd "${1:?usage: train.sh CORPUS [WORK]}" && pwd)
work=$(mkdir -p "${2:-.cache/training}" && cd "${2:-.cache/training}" && pwd)
cd "$(dirname "$0")/../.."
here=model/training
python=${PYTHON:-$work/env/bin/python}

step() {
  local finished=$work/$1.done
  shift
  [ -e "$finished" ] || { "$@" && touch "$finished"; }
}

npm run setup
[ -n "${PYTHON:-}" ] || step env micromamba create --yes --prefix "$work/env" --file $here/environment.yml
step count npx tsx $here/prepare.ts count "$corpus" "$work"
step vocabulary "$python" $here/vocabulary.py "$work"
step encode npx tsx $here/prepare.ts encode "$corpus" "$work"
step teacher "$python" $here/teacher.py "$work" 2
step student "$python" $here/student.py "$work" 13
"$python" $here/export.py "$work" model
"$python" $here/given_names.py "$corpus" model
"$python" $here/nicknames.py "$corpus" model
npm run build
npx tsx $here/calibrate.ts "$corpus"
npm run build
