#include "config.h"

#include "views/gpu/gn-limits-view.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-dispatch-filter.h"
#include "model/gn-format.h"
#include "model/gn-name-set.h"
#include "views/gpu/gn-bottleneck-findings.h"
#include "views/gpu/gn-bottleneck-text.h"
#include "views/gpu/gn-filtered-pair.h"
#include "views/gpu/gn-kernel-card.h"
#include "views/gpu/gn-kernel-rows.h"
#include "views/gpu/gn-kernels-view.h"

GN_DEFINE_VIEW_TYPE (GnLimitsView, gn_limits_view, GnDispatchView, GN_TYPE_DISPATCH_VIEW)

/* One of the two runs. */
typedef struct
{
  GnRun *run;
  GnBottlenecks *bottlenecks;
  GPtrArray *rows;     /* by kernel: a GArray of guint32, or NULL */
  GHashTable *by_name; /* GnBottleneck */
  double seconds;
} Side;

static void
free_rows (gpointer rows)
{
  if (rows != NULL)
    g_array_unref (rows);
}

static Side *
side_new (const GnFilteredRun *run, gboolean may_be_measured)
{
  Side *self = g_new (Side, 1);
  guint n_kernels, n_dispatches;
  const GnDispatch *dispatches = gn_kernels_get_dispatches (run->kernels, &n_dispatches);

  *self = (Side){ run->entry.run, gn_bottlenecks_new (run->entry.run, run->rows, may_be_measured),
                  g_ptr_array_new_with_free_func (free_rows),
                  g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                  gn_kernels_get_total (run->kernels) };
  gn_kernels_get_kernels (run->kernels, &n_kernels);
  g_ptr_array_set_size (self->rows, (int) n_kernels);
  for (guint i = 0; i < run->rows->len; i++)
    {
      guint32 row = g_array_index (run->rows, guint32, i);
      gpointer *rows = &self->rows->pdata[dispatches[row].kernel];

      if (*rows == NULL)
        *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_array_append_val (*rows, row);
    }
  for (guint i = 0; i < self->bottlenecks->kernels->len; i++)
    {
      GnBottleneck *kernel = &g_array_index (self->bottlenecks->kernels, GnBottleneck, i);

      g_hash_table_insert (
          self->by_name,
          gn_text_dup_kernel_stem (gn_bottlenecks_get_name (self->bottlenecks, kernel)), kernel);
    }
  return self;
}

static void
side_free (Side *self)
{
  g_clear_pointer (&self->bottlenecks, gn_bottlenecks_free);
  g_ptr_array_unref (self->rows);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Side, side_free)

/* @kernel: (nullable) */
static GnKernelInRun
locate (const Side *side, const GnBottleneck *kernel)
{
  return (GnKernelInRun){ side->run, side->bottlenecks, kernel,
                          kernel != NULL ? side->rows->pdata[kernel->work.kernel] : NULL,
                          side->seconds };
}

static GnTable *
table_new (gboolean has_base)
{
  const GnColumn columns[] = {
    { "rank", _ ("Rank"), GN_COLUMN_INTEGER },
    { "kernel", _ ("Kernel"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "short_name", _ ("Kernel"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "total_s", _ ("Total"), GN_COLUMN_QUANTITY, "s" },
    { "percent", _ ("Share"), GN_COLUMN_PERCENT },
    { "verdict", _ ("Verdict"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "bound", _ ("Verdict"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "nearest", _ ("Nearest Peak"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "peak_percent", _ ("Of Peak"), GN_COLUMN_PERCENT },
    { "change_percent", _ ("Change"), GN_COLUMN_PERCENT, .is_change = TRUE,
      .audience = has_base ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
    { "evidence", _ ("Evidence"), GN_COLUMN_TEXT, .layout = GN_LAYOUT_BELOW },
  };

  return gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
}

static char *
spell_evidence (const GnCard *card)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < GN_CARD_BARS && card->bars[i].label != NULL; i++)
    /* Translators: a quantity, and its value */
    gn_say (text, _ ("%s: %s."), card->bars[i].label, card->bars[i].value);
  if (*card->remarks != '\0')
    gn_say (text, "%s", card->remarks);
  return g_string_free (text, FALSE);
}

static void
append_row (GnTable *table, const GnKernelInRun *self, const GnCard *card, const char *short_name)
{
  static const char *const bounds[] = {
    [GN_BOUND_LATENCY] = "latency",
    [GN_BOUND_NONE] = "none",
    [GN_BOUND_WAITING] = "waiting",
    [GN_BOUND_RESOURCE] = "peak",
  };
  const GnBottleneck *kernel = self->kernel;
  gboolean has_verdict = gn_bottleneck_has_verdict (kernel);
  double seconds = kernel->bound != GN_BOUND_UNTIMED ? kernel->work.seconds : NAN;
  g_autofree char *evidence = spell_evidence (card);

  gn_table_append_text (table, card->name);
  gn_table_append_text (table, short_name);
  gn_table_append_number (table, seconds);
  gn_table_append_number (table, isnan (seconds) ? NAN : gn_kernel_measure_share (self));
  gn_table_append_text (table, card->verdict);
  gn_table_append_text (table, bounds[kernel->bound]);
  gn_table_append_text (
      table, has_verdict ? gn_resource_get_id (kernel->order[0], self->bottlenecks->vendor) : NULL);
  gn_table_append_number (table, has_verdict ? gn_bottleneck_get_nearest (kernel)->percent : NAN);
  gn_table_append_number (table, card->change_percent);
  gn_table_append_text (table, evidence);
}

static void
fill_tooltip (GnTooltip *tooltip, const GnKernelInRun *self, const GnCard *card)
{
  const GnBottleneck *kernel = self->kernel;

  for (guint i = 0; i < GN_N_RESOURCES && kernel->bound >= GN_BOUND_UNKNOWN; i++)
    {
      const GnLoad *load = &kernel->loads[kernel->order[i]];
      g_autofree char *share = gn_load_describe (load, self->bottlenecks);

      if (!isnan (load->percent))
        gn_tooltip_add (tooltip,
                        gn_resource_get_label (kernel->order[i], self->bottlenecks->vendor), share,
                        NULL);
    }
  if (*card->remarks != '\0')
    gn_tooltip_add_note (tooltip, card->remarks);
}

/* @base: (nullable) */
static void
present (GnResult *result, const Side *side, const Side *base)
{
  g_autoptr (GHashTable) ranks =
      gn_kernels_map_ranks ((base != NULL ? base : side)->bottlenecks->names);
  GArray *kernels = side->bottlenecks->kernels;
  GnCardChart *chart = gn_card_chart_new (kernels->len);
  GnTable *table = table_new (base != NULL);
  GStringChunk *strings = g_string_chunk_new (1024);
  g_autoptr (GPtrArray) short_names = NULL;

  for (guint i = 0; i < kernels->len; i++)
    gn_kernel_rows_add (result, gn_bottlenecks_get_name (
                                    side->bottlenecks, &g_array_index (kernels, GnBottleneck, i)));
  short_names = gn_names_shorten (GN_KERNEL_ROWS (result)->names, GN_KERNEL_NAME_CHARS);
  for (guint i = 0; i < kernels->len; i++)
    {
      GnKernelInRun kernel = locate (side, &g_array_index (kernels, GnBottleneck, i)), before;
      g_autofree char *name =
          gn_text_dup_kernel_stem (gn_bottlenecks_get_name (side->bottlenecks, kernel.kernel));
      guint32 rank = gn_kernel_ranks_find (ranks, GN_KERNEL_ROWS (result)->names->pdata[i]);
      GnCard card;

      if (base != NULL)
        before = locate (base, g_hash_table_lookup (base->by_name, name));
      card = gn_kernel_card_new (&kernel, base != NULL ? &before : NULL, i < GN_MAX_CARDS, strings);
      gn_table_append_number (table, rank != GN_NONE ? (double) rank : NAN);
      append_row (table, &kernel, &card, short_names->pdata[i]);
      if (i < GN_MAX_CARDS)
        fill_tooltip (gn_card_chart_add (chart, &card), &kernel, &card);
    }
  g_string_chunk_free (strings);
  gn_result_take_table (result, table);
  gn_result_take_chart (result, GN_CHART (chart));
}

static gboolean
gn_limits_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GArray) runs = gn_dispatch_view_filter (self, request, error);
  g_autoptr (Side) side = NULL;
  g_autoptr (Side) base = NULL;
  GnFilteredPair pair;

  if (runs == NULL)
    return FALSE;
  pair = gn_filtered_pair_pick (self, request, runs);
  side = side_new (pair.shown, pair.may_be_measured);
  base = pair.base != NULL ? side_new (pair.base, pair.may_be_measured) : NULL;
  present (request->result, side, base);

  gn_filtered_pair_head_result (pair, side->bottlenecks, _ ("What limits the longest kernels"),
                                request->result);
  GN_KERNEL_ROWS (request->result)->bottlenecks = g_steal_pointer (&side->bottlenecks);
  return TRUE;
}

static void
gn_limits_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  gn_findings_add_bottlenecks (findings, GN_KERNEL_ROWS (result)->bottlenecks);
}

static void
gn_limits_view_class_init (GnLimitsViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "limits";
  view_class->summary = N_ ("Say what limits each GPU kernel, and what has changed");
  view_class->examples = "gnomon-cli limits workload/ --top 5\n"
                         "gnomon-cli limits before.csv after.csv -o limits.pdf";
  view_class->has_selected = TRUE;
  view_class->has_long_table = TRUE;
  view_class->result_type = GN_TYPE_KERNEL_ROWS;
  view_class->compute = gn_limits_view_compute;
  view_class->find_in_run = gn_limits_view_find_in_run;
}
