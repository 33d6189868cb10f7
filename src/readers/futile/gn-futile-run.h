/* Gathers the sections of one Futile document into a run. */

#pragma once

#include "io/parsers/gn-yaml.h"
#include "model/breakdown/gn-breakdown.h"
#include "readers/common/gn-tree-limits.h"
#include "readers/gn-reader.h"

#define GN_FUTILE_TREE_KEY "Routines timing and number of calls"

/* What a section's text says beyond its YAML. */
typedef struct
{
  GnLoadKind load_kind; /* by the comment on its first line, or GN_LOADS_NONE */
  gboolean is_indented; /* as in every version since 2014 */
} GnFutileStyle;

typedef struct _GnFutileRun GnFutileRun;

GnFutileRun *gn_futile_run_new (GnJob *job);
void gn_futile_run_free (GnFutileRun *self);

/* @section: a member of the document's top-level mapping */
void gn_futile_run_add_section (GnFutileRun *self, const GnYamlNode *section,
                                const GnFutileStyle *style);

/* Notes that a section could not be read. @was_data: it is known to have held timings */
void gn_futile_run_lose_section (GnFutileRun *self, const GError *error, gboolean was_data);

/* Adds the run to the job, unless the document was empty. */
void gn_futile_run_finish (GnFutileRun *self);

/* The rest is shared with gn-futile-counter.c and gn-futile-tree.c. */

struct _GnFutileRun
{
  GnJob *job;
  GnBreakdown *breakdown;
  GnTreeBuilder *tree;
  GnRun *run;
  GPtrArray *hosts;
  char *title, *date;
  guint ranks, threads;
  gboolean has_content, has_lost_timings, has_end, is_oldest_layout, ends_with_tree;
};

void gn_futile_run_warn (GnFutileRun *self, const GnYamlNode *where, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Returns: the number in @node, or NaN: silently for a value that Futile could not print */
double gn_futile_read_number (GnFutileRun *self, const GnYamlNode *node);

void gn_futile_read_counter (GnFutileRun *self, const GnYamlNode *section,
                             const GnFutileStyle *style);
void gn_futile_read_summary (GnFutileRun *self, const GnYamlNode *section);
/* States what is known of BigDFT's counters and classes, and decides what two loads mean. Call it
 * once the number of ranks is known. */
void gn_futile_finish_breakdown (GnFutileRun *self);

void gn_futile_read_tree (GnFutileRun *self, const GnYamlNode *section);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnFutileRun, gn_futile_run_free)
