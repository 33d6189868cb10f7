/* One execution of a program: what is known about it, and the parts that hold its measurements.
 *
 * A reader fills a run in. Once the opener has returned it, it never changes, so threads share it
 * without locks; only gn_part_dup_cached() has one. All text is valid UTF-8.
 */

#pragma once

#include "model/gn-part.h"

/* "No such index", for nodes, names, rows and the like. */
#define GN_NONE G_MAXUINT32

/* The order of two numbers, as a GCompareFunc returns it. */
#define GN_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define GN_TYPE_RUN (gn_run_get_type ())
G_DECLARE_FINAL_TYPE (GnRun, gn_run, GN, RUN, GObject)

typedef struct
{
  char *key; /* "date", "device", "size", or the file's own word */
  char *value;
} GnFact;

/* The fact of a run that holds only some numbered parts of an execution; it says which. */
#define GN_FACT_PORTION "parts"
/* The fact of a run whose file names the series that it belongs to. */
#define GN_FACT_SERIES "series"
/* Runs that differ in this fact do different work. */
#define GN_FACT_PROBLEM "problem"

void gn_fact_clear (gpointer data);

/* @format: a reader's id, such as "futile". @source: the file or folder, as the user would type it.
 */
GnRun *gn_run_new (const char *format, const char *source);

/* Returns: (transfer full): with all that is known about @other, but none of its parts */
GnRun *gn_run_new_like (GnRun *other);

void gn_run_set_title (GnRun *self, const char *title);
/* 0 stands for unknown. */
void gn_run_set_parallelism (GnRun *self, guint ranks, guint threads);
/* @hosts: (transfer full): one name per rank */
void gn_run_take_hosts (GnRun *self, GStrv hosts);
/* The job was killed, or its file cut, before everything was written. */
void gn_run_set_unfinished (GnRun *self);
/* When the run was recorded, as its files say; it also becomes the fact "date".
 * @date: (transfer none) (nullable): NULL changes nothing */
void gn_run_set_date (GnRun *self, GDateTime *date);
/* Likewise, for a run that was recorded piece by piece: the latest date counts. */
void gn_run_advance_date (GnRun *self, GDateTime *date);
void gn_run_add_fact (GnRun *self, const char *key, const char *value);
void gn_run_warn (GnRun *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* @part: (transfer full): a GnPart; a run holds at most one of each type */
void gn_run_take_part (GnRun *self, gpointer part);

const char *gn_run_get_format (GnRun *self);
const char *gn_run_get_source (GnRun *self);
/* The source's base name, unless a title was set. */
const char *gn_run_get_title (GnRun *self);
guint gn_run_get_ranks (GnRun *self);
guint gn_run_get_threads (GnRun *self);
/* Ranks times threads, unknown threads counting as 1; 0 if the ranks are unknown. */
guint64 gn_run_get_cores (GnRun *self);
/* Returns: (nullable) */
const char *gn_run_get_host (GnRun *self, guint rank);
gboolean gn_run_is_complete (GnRun *self);
/* Returns: (transfer none) (nullable): in UTC if the files state no zone */
GDateTime *gn_run_get_date (GnRun *self);
const GnFact *gn_run_get_facts (GnRun *self, guint *n_facts);
/* Returns: (nullable) */
const char *gn_run_get_fact (GnRun *self, const char *key);
/* Returns: (transfer none) (element-type utf8) */
GPtrArray *gn_run_get_warnings (GnRun *self);
/* Returns: (transfer none) (nullable): the part of @type */
gpointer gn_run_get_part (GnRun *self, GType type);
/* Returns: (transfer full): the summaries of all parts, joined by "; " */
char *gn_run_summarize (GnRun *self);
