/* What a format provides, and what it may use. A new format defines one GnReader, and adds it to
 * the table in gn-readers.c. Opening goes through these steps:
 *
 *   claim    readers of folder hierarchies take their files, from the top folder down
 *   sniff    each file that is left is recognised by its first bytes, or else by confirm
 *   group    readers whose runs span the files of one folder put those together
 *   read     each job is read; a profile that nobody grouped is a job of its own
 *
 * Read is required, and claim or sniff. Sniff, confirm and read run on several threads at once.
 */

#pragma once

#include "io/gn-source.h"
#include "readers/gn-entry.h"
#include "readers/gn-opener.h"
#include "readers/gn-parallel.h"

typedef enum
{
  GN_MATCH_NO,
  GN_MATCH_LOOSE, /* would parse, but so might a log: enough only for a file that the user named */
  GN_MATCH_MAYBE, /* the first bytes do not tell, so confirm must */
  GN_MATCH_COMPANION, /* written by this profiler, but without measurements of its own */
  GN_MATCH_YES,       /* this format, even if it turns out to be broken */
} GnMatch;

typedef struct
{
  const char *head; /* the first bytes, as a GnSource gives them, with a NUL after them */
  gsize length;
  gboolean is_whole; /* the head is the whole file */
  const char *basename;

  /* For the reader to set. */
  char *hint;        /* (transfer full): becomes the entry's, for grouping */
  const char *cause; /* with GN_MATCH_COMPANION: what the file is, and what to open instead */
} GnProbe;

/* More lines above a profile may be a damaged part of it, so they are not passed over. */
#define GN_MAX_TITLE_LINES 8

/* The hint of a file that sums up other profiles, from which it can be made again. */
#define GN_HINT_SUMMARY "summary"
/* That of a companion under a name that its profiler never gives, such as a table saved from it. */
#define GN_HINT_COPY "copy"

/* The jobs of one gn_open(). */
typedef struct _GnPlan GnPlan;

struct _GnReader
{
  const char *id;
  const char *title; /* N_(), for messages */

  GnMatch (*sniff) (GnProbe *probe);
  /* Looks as far into the file as it needs to. Asked only if no reader is sure. */
  GnMatch (*confirm) (GnProbe *probe, GnSource *source);

  /* Adds jobs for unclaimed files anywhere below @folder, calling gn_entry_sniff() on a few of
   * them. It sets aside a summary of their data as a GN_ENTRY_COMPANION. The search goes on over
   * whatever it leaves. */
  void (*claim) (GnPlan *plan, GnEntry *folder);
  /* Adds jobs for unclaimed @files, which are sniffed, and of one folder: all of that, or those
   * that the user named. At least one has this format. */
  void (*group) (GnPlan *plan, GPtrArray *files);

  /* Adds the job's runs. An error, which names the file, fails this job alone. */
  gboolean (*read) (GnJob *job, GError **error);
};

/* Files that are read together, and give one or more runs. */
struct _GnJob
{
  const GnReader *reader;
  char *source;      /* of its runs: the file or folder, as a user would type it */
  GPtrArray *files;  /* GnEntry */
  GPtrArray *beside; /* GFile: for a reader to add what it reads besides those */
  GPtrArray *runs;   /* GnRun: those that have been read so far */
  GnLoadOptions *options;
  GnEncoding *encoding; /* for the text files that it reads besides those */
  GCancellable *cancellable;
  GnUnmapped *unmapped; /* (transfer full): for a reader to set, along with its error */
  /* GError: for a reader to add those of files that cost only themselves. They become warnings of
   * the first run or, if there is none, the first is the job's error. */
  GPtrArray *failures;

  /*< private >*/
  GnPlan *plan;               /* until all jobs are read */
  GPtrArray *damage_warnings; /* utf8 */
  gboolean has_zeros;
  GError *error;
  gboolean is_collected;
};

/* Returns: every reader, in the order in which they are asked, and then NULL */
const GnReader *const *gn_readers_get (void);

/* Settles the state and the reader of a file, unless that has been done. */
void gn_entry_sniff (GnEntry *self);

/* Returns: (transfer none): a job that has no files yet */
GnJob *gn_plan_add_job (GnPlan *self, const GnReader *reader, const char *source);

void gn_job_claim (GnJob *self, GnEntry *file);
/* Adds a job that claims all @files (element-type GnEntry). Returns: (transfer none) */
GnJob *gn_plan_add_group (GnPlan *self, const GnReader *reader, const char *source,
                          GPtrArray *files);

/* Any thread may call it. Returns: (transfer full): a source that reports progress, and whose
 * signs of damage become warnings */
GnSource *gn_job_open (GnJob *self, GnEntry *file);

/* Returns: (transfer none): a new run, after the job's earlier ones */
GnRun *gn_job_add_run (GnJob *self);

/* Warns with a gn_input_message(). */
void gn_run_warn_at (GnRun *run, const char *name, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Whether "load-metric" lets the metric called @name through. Naming "KEY" chooses every
 * "KEY/PART", and naming a part lets its "KEY" through. */
gboolean gn_load_options_want_metric (GnLoadOptions *self, const char *name);

/* Returns: (nullable): the unit of @metric, given the option "unit" and what the file has @stated
 */
const char *gn_load_options_get_unit (GnLoadOptions *self, const char *metric, const char *stated);

/* Adds to @warnings (element-type utf8) for each "METRIC=UNIT" that none of @runs has taken. */
void gn_load_options_check_units (GnLoadOptions *self, GPtrArray *runs, GPtrArray *warnings);
