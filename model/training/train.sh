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
step teacher "$python" $here/teacher.py "$corpus" "$work"
step count npx tsx $here/prepare.ts count "$corpus" "$work"
step vocabulary "$python" $here/vocabulary.py "$work"
step encode npx tsx $here/prepare.ts encode "$corpus" "$work"
step label "$python" $here/label.py "$work"
step student "$python" $here/student.py "$work" 20
step adapt "$python" $here/student.py "$work" 3 adapt
"$python" $here/export.py "$work" model
step encode-refine npx tsx $here/prepare.ts refine "$corpus" "$work/refine"
step name-teacher "$python" $here/name_teacher.py "$work/refine"
step label-names "$python" $here/label.py "$work/refine" unnamed names.train
"$python" $here/refine.py "$work/refine" model 10
"$python" $here/given_names.py "$corpus" model
"$python" $here/nicknames.py "$corpus" model
npm run build
npx tsx $here/rankers.ts "$corpus"
step excerpts npx tsx $here/excerpts.ts "$corpus" "$work"
step reader "$python" $here/reader.py "$work" 3
"$python" $here/export_reader.py "$work" model
npm run build
