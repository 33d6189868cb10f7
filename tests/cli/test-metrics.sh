#!/bin/sh
# The metrics command, on copies of the synthetic workloads. Expected values are worked out by hand.
set -eu

fixtures=$(cd "$(dirname "$0")/../fixtures/rocprof-compute" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$fixtures/." "$work"
cd "$work"

# expect STATUS TEXT ARGUMENT...
expect() {
  wanted=$1 text=$2 status=0
  shift 2
  "$GNOMON_CLI" "$@" >output 2>&1 || status=$?
  if [ "$status" -ne "$wanted" ] || ! grep -qF -- "$text" output; then
    echo "$*: expected status $wanted and: $text; got $status and:"
    cat output
    exit 1
  fi
}

csv() {
  row=$1
  shift
  expect 0 "$row" metrics --panels panels --format csv "$@"
}

expect 0 'a column that no table has' metrics --panels panels --cols 1,9 before
csv '0,2.1.0,Instructions,Avg,20,,,Instr per wave' before
csv 'Instructions,Avg,70,' before -n per_kernel
csv 'Time,Avg,201,' before
csv 'Level,Avg,7,' before
csv '0,2.2.1,1,Q3,6.5,' before
csv 'Instructions,Avg,30,' before --kernel 0
csv 'Instructions,Avg,10,' before --dispatch 0
csv 'Instructions,Avg,30,' before --gpu-id 1
csv 'Instructions,Avg,20,' -d 0 1 before
csv '0,2.2.1,1,Q3,6.5,' -b 2.1.0 2.2 before
cp -R after 7
csv '1,2.1.0,Instructions,Avg,25,' before -b 2.1 7
csv 'Units,Avg,12,' before --specs-correction cu_per_gpu:12
csv '1,2.1.0,Instructions,Avg,25,25,5,' -p before -p after
csv '0,2.1.0,Instructions,Avg,20,-20,-5,' before after --baseline 1
csv '1,2.1.0,Instructions,Avg,40,' before after --kernel 0
csv 'Time,Avg,30,' long
csv 'Level,Avg,9,' long
csv 'SQ_INSTS' before --panels before
csv '0200.yaml:15: the formula for “Wrong”, column “Avg”, is wrong at character 4' before

expect 0 'The counter TA_BUSY is not in pmc_perf.csv' metrics before --panels panels
expect 1 '25.0 (+25.0%)' metrics before after --config-dir panels --report-diff 20 --decimal 1
expect 0 '0 metrics moved' metrics before after --panels panels --report-diff 70
expect 0 'by more than 70%' metrics before after --panels panels --moved 70%
expect 2 'The profile has: 2, 2.1, 2.2' metrics before --panels panels --block 9
expect 2 'The profile has: 0, 1' metrics before --dispatch 5
expect 0 'solve,1,0.000000301,' kernels before --gpu 1 --format csv
expect 0 'Totals' metrics before --panels panels --save-tables tables
grep -q '^2.1.0,Instructions,20,' tables/2.1_Totals.csv

sed 's/[$]total_l2_chan/999999999/' "$fixtures/panels/0200.yaml" >panels/0200.yaml
csv 'expected a number from 0 to 4096' before

for file in pmc_perf.csv sysinfo.csv roofline.csv SQ_LEVEL_WAVES.csv; do
  size=$(wc -c <"before/$file")
  for length in 0 9 $((size - 8)) $((size - 2)); do
    head -c "$length" "$fixtures/before/$file" >"before/$file"
    "$GNOMON_CLI" kernels before 2>&1 | grep -qF "before/$file" || {
      echo "No message about $file cut to $length bytes"
      exit 1
    }
  done
  cp "$fixtures/before/$file" before
done
rm before/pmc_perf.csv after/sysinfo.csv
expect 2 'before/pmc_perf.csv: The file is missing' kernels before
expect 0 'after/sysinfo.csv: The file is missing' kernels after
