/* The parts of the reader of rocprof-compute workloads. */

#pragma once

#include "io/parsers/gn-csv.h"
#include "io/parsers/gn-yaml.h"
#include "readers/gn-reader.h"
#include "readers/rocprof/gn-rocprof-join.h"

typedef enum
{
  GN_ROCPROF_NONE,
  GN_ROCPROF_MAIN,          /* pmc_perf.csv */
  GN_ROCPROF_RESULTS,       /* one of the passes that it is made from, from version 3.6 on */
  GN_ROCPROF_MAYBE_RESULTS, /* likewise, if its header says so */
  GN_ROCPROF_UNJOINED,      /* likewise, under the older name */
  GN_ROCPROF_PROCESS_COUNTERS,
  GN_ROCPROF_PROCESS_TABLE, /* what those refer to */
  GN_ROCPROF_PASS,          /* one that is not in pmc_perf.csv */
  GN_ROCPROF_SYSTEM,
  GN_ROCPROF_PEAKS,
  GN_ROCPROF_SETTINGS,
  GN_ROCPROF_LEFTOVER, /* what the profiler made the others from, or its own analysis */
} GnRocprofRole;

typedef struct
{
  const char *name;
  gboolean is_usual; /* every profile of the SQ block has it */
} GnRocprofKnownPass;

/* Ends with { NULL }. */
extern const GnRocprofKnownPass gn_rocprof_known_passes[];

/* Returns: (transfer full) (nullable): @basename without ".csv" or ".csv.gz" */
char *gn_rocprof_dup_stem (const char *basename);
GnRocprofRole gn_rocprof_get_role (const char *basename);
/* @roles: a bit for each that a folder has. Returns: the one to read its counters from, or none */
GnRocprofRole gn_rocprof_choose_counters (guint roles);
/* Whether a file of @role is read, given the role that was chosen for the @counters. */
gboolean gn_rocprof_is_needed (GnRocprofRole role, GnRocprofRole counters);

typedef struct
{
  GnEntry *entry;
  GnRocprofRole role;
  GFile *anchor; /* a file of counters, beside which a link may lead */
} GnRocprofFile;

/* @files: (element-type GnRocprofFile). Returns: (nullable): the first with @role */
const GnRocprofFile *gn_rocprof_find_file (GPtrArray *files, GnRocprofRole role);
/* Whether it is safe to open. */
gboolean gn_rocprof_check_file (const GnRocprofFile *file, GError **error);

/* Turns the timestamps of a pass into times from its first. */
typedef struct
{
  gboolean has_origin;
  guint64 origin;
} GnRocprofClock;

/* A CSV file of a workload, from its header on. */
typedef struct
{
  GnCsv *csv;
  const char *name;
  GnRun *run;         /* for warnings */
  GPtrArray *columns; /* utf8, under their names of version 3 */
  GError *error;      /* why gn_rocprof_table_next() stopped, if not at the end */
  guint n_backwards;  /* rows that end before they start */
} GnRocprofTable;

/* @expected: what the header should hold, for the message. Returns: (transfer full) (nullable) */
GnRocprofTable *gn_rocprof_table_open (GnSource *source, GnRun *run, GnCsvHeaderFunc is_header,
                                       gpointer data, const char *expected, GError **error);
void gn_rocprof_table_free (GnRocprofTable *self);
/* Returns: the column with this name of version 3, or -1 */
int gn_rocprof_table_find (GnRocprofTable *self, const char *name);
/* Returns: (nullable): the next whole row. A file that is cut gets a warning. */
const GnCsvRow *gn_rocprof_table_next (GnRocprofTable *self);
/* Reads all the digits of a cell, and passes over a fraction. */
gboolean gn_rocprof_table_get_whole (GnRocprofTable *self, const GnCsvRow *row, int column,
                                     guint64 *whole, GError **error);
/* Both results are NaN if a timestamp is missing. */
gboolean gn_rocprof_table_get_times (GnRocprofTable *self, const GnCsvRow *row, int start_column,
                                     int end_column, GnRocprofClock *clock, double *start_s,
                                     double *nanoseconds, GError **error);
/* After the last row. Fails too if @n_rows is 0. */
gboolean gn_rocprof_table_check (GnRocprofTable *self, guint n_rows, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRocprofTable, gn_rocprof_table_free)

/* Returns: the name that version 3 has for a column or a system fact */
const char *gn_rocprof_rename (const char *name);

gboolean gn_rocprof_is_dispatch_header (const GnCsvRow *row, gpointer unused);
gboolean gn_rocprof_is_system_header (const GnCsvRow *row, gpointer unused);
gboolean gn_rocprof_is_peak_header (const GnCsvRow *row, gpointer unused);

/* A pass that is being read. */
typedef struct
{
  const char *name;
  GnRun *run;         /* for warnings */
  GnKernels *kernels; /* (nullable): unless its rows are matched by position with an earlier pass */
  GnPassJoin *join;   /* (nullable): likewise */
  GnRocprofClock clock;
  guint64 n_launches; /* of its processes so far */
  gboolean was_wide;  /* the last file had a row for each dispatch */
} GnRocprofPass;

/* Adds a file with a row for each dispatch to @workload (nullable), if there is one. Otherwise the
 * rows go to the join, where after a failure those before it stay. */
gboolean gn_rocprof_read_pass (GnRocprofPass *pass, GnSource *source, GnWorkload *workload,
                               GError **error);

typedef enum
{
  GN_PROCESS_SYMBOLS,
  GN_PROCESS_AGENTS,
  GN_PROCESS_DISPATCHES,
  GN_PROCESS_COUNTERS,
  GN_N_PROCESS_FILES,
} GnProcessFile;

gboolean gn_rocprof_join_process (GnRocprofPass *pass, GnSource *const sources[GN_N_PROCESS_FILES],
                                  GError **error);

/* Gives @run its kernels and @workload its main pass, from the @files (element-type GnRocprofFile)
 * with @role. */
gboolean gn_rocprof_read_counters (GnJob *job, GPtrArray *files, GnRocprofRole role, GnRun *run,
                                   GnWorkload *workload, GError **error);
gboolean gn_rocprof_read_system (GnSource *source, GnRun *run, GnWorkload *workload,
                                 GError **error);
gboolean gn_rocprof_read_peaks (GnSource *source, GnRun *run, GnWorkload *workload, GError **error);

/* Applies a "specs-correction" such as "max_sclk:1700,cu_per_gpu:104".
 * @workload, @run: (nullable): only checks it if NULL */
gboolean gn_rocprof_correct (const char *text, GnWorkload *workload, GnRun *run, GError **error);

/* Finds the panels for @workload, which lies in @folder. Fails only if a chosen folder cannot be
 * read. Returns: (transfer full) (nullable) */
GnPanelSet *gn_rocprof_find_panels (GnJob *job, GFile *folder, GnWorkload *workload, GnRun *run,
                                    GError **error);
/* Returns: (transfer full) (nullable) */
GnYaml *gn_rocprof_parse_yaml (GnSource *source, GError **error);
/* Adds the tables of one panel file. Those that are left out get a warning. */
gboolean gn_rocprof_read_panel (GnSource *source, GnRun *run, GnPanelSet *set, GError **error);

/* Returns: (transfer full) (nullable) (element-type utf8): the sorted names in @folder that are of
 * @type and match @pattern, which is in lower case */
GPtrArray *gn_rocprof_list_folder (GFile *folder, GFileType type, const char *pattern,
                                   GCancellable *cancellable, GError **error);
