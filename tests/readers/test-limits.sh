#!/usr/bin/env bash
# Synthetic inputs that ask for too much. Within 1 GB of memory, each gets a message with its cause.
set -uo pipefail

cli=${GNOMON_CLI:?}
fixtures=${G_TEST_SRCDIR:?}/fixtures
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
n=0

# Usage: expect NAME STATUS MESSAGE ARGUMENT...
expect() {
  local output status
  output=$(ulimit -v 1048576 && timeout 120 "$cli" "${@:4}" 2>&1)
  status=$?
  n=$((n + 1))
  if [ "$status" -eq "$2" ] && [[ $output == *"$3"* ]]; then
    echo "ok $n $1"
  else
    echo "not ok $n $1"
    echo "status $status: ${output:0:400}" >&2
  fi
}

# Usage: repeat TEXT COUNT
repeat() {
  yes -- "$1" | head -n "$2" | tr -d '\n'
}

# Usage: bomb START BYTE MIB
# Writes gzip data that holds START, and then so many MiB of one byte.
bomb() {
  local i members=()
  head -c 1M /dev/zero | tr '\0' "$2" | gzip >member.gz
  for ((i = 0; i < $3; i++)); do members+=(member.gz); done
  printf '%b' "$1" | gzip
  cat "${members[@]}"
}

# Usage: workload NAME SED-SCRIPT
# Copies a workload, with panels that the script has changed.
workload() {
  cp -r "$fixtures/rocprof-compute/before" "$1" && mkdir "$1/analysis_configs"
  sed "$2" "$fixtures/rocprof-compute/panels/0200.yaml" >"$1/analysis_configs/0200.yaml"
}

table='benchmark,core_mhz,time_s,power_w\n'
futile='Routines timing and number of calls:\n'

bomb '{"traceEvents": [' ' ' 4096 >in
expect 'gzip bomb' 2 'expands more than 500-fold' info in
bomb "$table" x 4096 >in
expect 'endless line' 2 'longer than 128 MiB' info in
bomb '{"traceEvents": [{"name": "' x 4096 >in
expect 'endless string' 2 'longer than 128 MiB' info in
bomb "${table}a" , 100 >in
expect 'a hundred million cells' 2 'in:2: A row has more than 1048576 cells' info in
bomb "${table}a,900,1,1\n" '\0' 100 >in
expect 'a block of zeros' 0 'in:3: The file is cut short' sweep in
bomb '{"gnomon-analysis": 1,' ' ' 100 >in
expect 'large analysis' 2 'larger than 16 MiB' info in

{
  printf '%b- &a0 [x, x]\n' "$futile"
  for i in {1..60}; do echo "- &a$i [*a$((i - 1)), *a$((i - 1))]"; done
} >in
expect 'aliases' 2 'more than 8000000 values' info in
workload aliases '' && tail -n +2 in >aliases/analysis_configs/0200.yaml
expect 'aliases in a panel' 0 'more than 8000000 values' metrics aliases

{ printf '{"traceEvents": [{"args": ' && repeat '[' 1000000; echo; } >in
expect 'brackets in JSON' 2 'nested more than 500000 deep' info in
{ printf '%b  - ' "$futile" && repeat '[' 1000000; echo; } >in
expect 'brackets in YAML' 2 'nested more than 64 deep' info in
{ printf '{"gnomon-analysis": 1, "other": ' && repeat '[' 1000000; echo; } >in
expect 'brackets in an analysis' 2 'nested more than 64 deep' info in
workload brackets "s/1 +/$(repeat '(' 100000)/"
expect 'brackets in a formula' 0 'nested' metrics brackets

sed '1s/^4/4000000000/' "$fixtures/call-trees/paths.tau" >in
expect 'billions of timers' 0 'cut short' flat in
printf 'anchor.xml%*s77777777777 %*sustar%*s' 114 '' 121 '' 250 '' | tr ' ' '\0' >in
expect 'gigabytes in an archive' 2 'cut short' info in
workload range 's/[$]total_l2_chan/4000000000/'
expect 'billions of channels' 0 'the placeholder range of table' metrics range
sed 's/\(MPI tasks *\): 2/\1: 2000000000/' "$fixtures/futile/time.yaml" >in
expect 'billions of tasks' 0 'not a possible number of ranks' breakdown in

rank=2000000000
cp "$fixtures/call-trees/paths.tau" profile.$rank.0.0
expect 'rank in TAU' 2 'not below 16000000' info profile.$rank.0.0
sed "s/data=0=4/data=$rank=4/" "$fixtures/call-trees/ranks.cali" >in
expect 'rank in Caliper' 2 'not below 16000000' info in
sed "s/\"rank\": 0/\"rank\": $rank/" "$fixtures/call-trees/graph.json" >in
expect 'rank in Hatchet' 2 'from 0 to 15999999' info in
sed "s/\"rank\": 0/\"rank\": $rank/" "$fixtures/timemory/wall.json" >in
expect 'rank in timemory' 2 'from 0 to 15999999' info in
sed "s/<rank>0/<rank>$rank/" "$fixtures/call-trees/cube/anchor.xml" >anchor.xml && tar -cf in anchor.xml
expect 'rank in Cube' 2 'not below 16000000' info in
sed "s/^events/thread: $rank\n&/" "$fixtures/call-trees/shared.callgrind" >in
expect 'thread in Callgrind' 2 'not below 16000000' info in
sed 's/data=0=4/data=15999999=4/' "$fixtures/call-trees/ranks.cali" >in
expect 'the highest rank' 0 ',15999999' imbalance in --format csv

{
  head -n 6 "$fixtures/call-trees/ranks.cali"
  seq 31 50030 | awk '{ print "__rec=node,id=" $1 ",attr=21,data=f,parent=" $1 - 1 }'
  seq 20000 | sed 's/.*/__rec=ctx,ref=50030,attr=22=23,data=&=1/'
} >in
expect 'a billion values' 2 'more than 500000000 values' info in
head -n 55000 in >less
expect 'more than fits' 2 'not enough memory' info less
{ printf 'events:' && seq -f ' E%.0f' 20000 | tr -d '\n' && printf '\nfn=a\n1 1\n'; } | sed '1i # callgrind format' >in
expect 'too many metrics' 2 'or 10000 metrics' info in
rows='"ranks": [{"graph": [{"prefix": "f", "depth": 0, "entry": {"repr_data": ['$(repeat 1, 4000)'1]}}]}]'
echo "{\"timemory\": {\"a\": {$rows}, \"b\": {$rows}, \"c\": {$rows}}}" >in
expect 'too many metrics in timemory' 2 'or 10000 metrics' info in

awk 'BEGIN { print "# callgrind format\nevents: Ir"
  for (i = 0; i < 40; i++) { print "fn=f" i "\n1 1"; for (j = 0; j < 40; j++) print "cfn=f" j "\ncalls=1 1\n1 1" } }' >in
expect 'every routine calls every other' 0 'f39,' flat in --format csv
sed 's/"children": \[\]/"children": [1]/' "$fixtures/call-trees/graph.json" >in
expect 'a cycle in Hatchet' 0 'solve' tree in
sed 's/"main", "column": "path"/&, "parent": 1/' "$fixtures/call-trees/split.json" >in
expect 'a cycle of parents' 2 'do not lead to a root' info in

mkdir loop && ln -s . loop/self && ln -s a loop/b && ln -s b loop/a && mkfifo loop/pipe
cp "$fixtures/call-trees/stacks.folded" loop
expect 'a folder with loops and a pipe' 0 'stacks.folded' info loop
expect 'a link loop' 2 'loop/a: ' info loop/a
expect 'a pipe' 2 'This is a pipe or a device' info loop/pipe
expect 'a device' 2 'This is a pipe or a device' info /dev/zero
workload piped '' && mkfifo piped/SQ_PIPE.csv piped/analysis_configs/pipe.yaml
expect 'pipes in a workload' 0 'SQ_PIPE.csv: This is not a regular file' metrics piped

# A thread's stack is as large as this limit, so none fits into the memory.
if ulimit -s 2097152 2>/dev/null; then
  expect 'no threads to be had' 0 'sweep-folder' info "$fixtures/sweeps/raw"
fi

echo "1..$n"
