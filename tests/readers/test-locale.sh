#!/usr/bin/env bash
# Tables and figures have the same bytes where the locale has decimal commas.
set -uo pipefail

cli=${GNOMON_CLI:?}
examples=${G_TEST_SRCDIR:?}/../data/examples
fixtures=$G_TEST_SRCDIR/fixtures
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
n=0

export LOCPATH=$folder LANGUAGE=C
localedef -i de_DE -f UTF-8 "$folder/de_DE.UTF-8" >/dev/null 2>&1
if [ "$(LC_ALL=de_DE.UTF-8 locale decimal_point 2>/dev/null)" != , ]; then
  echo '1..0 # SKIP the locale de_DE cannot be made'
  exit
fi

# Usage: compare EXTENSIONS ARGUMENT...
compare() {
  local locale extension outputs result=ok
  for locale in C.UTF-8 de_DE.UTF-8; do
    rm -rf "out-$locale" && mkdir "out-$locale"
    outputs=()
    for extension in $1; do outputs+=(-o "out-$locale/result.$extension"); done
    LC_ALL=$locale "$cli" "${@:2}" "${outputs[@]}" 2>/dev/null || result='not ok'
  done
  diff -r out-C.UTF-8 out-de_DE.UTF-8 >&2 || result='not ok'
  n=$((n + 1))
  echo "$result $n $2 $(basename "$3")"
}

all='txt csv json svg png'
compare "$all" tree "$examples/timemory-mpi" --size 120.5x90.5mm
compare "$all" breakdown "$examples/bigdft-scaling"
compare "$all" imbalance "$examples/bigdft-scaling/time-8.yaml"
compare "$all" scaling "$examples/bigdft-scaling"
compare "$all" diff "$examples"/bigdft-scaling/time-{8,16}.yaml
compare "$all" phases "$examples/offload-phases"
compare "$all" sweep "$fixtures/sweeps/raw" --idle-watts 10.5
compare "$all" optimum "$examples/gpu-sweep" --max-slowdown 7.5
compare "$all" power "$fixtures/nvidia/forms/smi.csv"
compare "$all" kernels "$fixtures/nvidia/forms"/nvprof-summary.txt
compare "$all" roofline "$examples/amd-workloads/before"
compare 'txt csv json' metrics "$examples/amd-workloads"
compare 'txt csv json' counters "$fixtures/nvidia/synthetic"
for file in "$fixtures"/call-trees/*.{json,cali,tau,callgrind,folded}; do
  compare 'txt csv' flat "$file"
done
for file in "$fixtures"/sweeps/*.{csv,json}; do
  compare 'txt csv' sweep "$file"
done
for format in folded speedscope hatchet; do
  compare json convert "$examples/timemory-mpi" --to $format
done

echo "1..$n"
