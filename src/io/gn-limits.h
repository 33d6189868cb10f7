/* How much an input may ask for. Each limit is far above what real profiles need, and keeps a
 * damaged or hostile file from taking all the memory or time. docs/opening.md lists them.
 */

#pragma once

/* Bytes in one line, one JSON string or one YAML text. */
#define GN_MAX_TEXT_SIZE (128 * 1024 * 1024)

/* Cells in a row of a table. */
#define GN_MAX_COLUMNS (1024 * 1024)

/* Bytes in a file of panels, or an analysis file. */
#define GN_MAX_DOCUMENT_SIZE (16 * 1024 * 1024)
#define GN_MAX_ANALYSIS_DEPTH 64
#define GN_MAX_ANALYSIS_VALUES 1000000

/* Once gzip has yielded this many bytes, it may not expand more than this many times. */
#define GN_GZIP_FREE_SIZE (256 * 1024 * 1024)
#define GN_MAX_GZIP_RATIO 500

#define GN_MAX_JSON_DEPTH 500000

#define GN_MAX_YAML_DEPTH 2000
/* libyaml's time is quadratic in the nesting of brackets. */
#define GN_MAX_YAML_FLOW_DEPTH 64
/* Counted as if every alias were a copy. */
#define GN_MAX_YAML_NODES 8000000

/* In one call tree. */
#define GN_MAX_TREE_NODES 30000000
#define GN_MAX_TREE_METRICS 10000
/* One for each metric, node and thread that has any. */
#define GN_MAX_TREE_VALUES 500000000

/* In one timeline, with the samples of its counters. */
#define GN_MAX_SLICES 100000000

/* Of ranks, and of threads in a rank. */
#define GN_MAX_RANKS 16000000

/* In one file of offload phase timings. */
#define GN_MAX_PHASES 1000
#define GN_MAX_PAYLOAD_SIZES 10000

/* In one table of timings. Repeats are one run. */
#define GN_MAX_TIMING_COLUMNS 256
#define GN_MAX_TIMING_CELLS 1000000
#define GN_MAX_TIMING_RUNS 10000

/* In one table of a sweep. */
#define GN_MAX_SWEEP_DEVICES 1000

/* Of a folder search. */
#define GN_MAX_SEARCH_DEPTH 6
#define GN_MAX_SEARCH_ENTRIES 500000
