#include "config.h"

#include "views/balance/gn-routine-spreads.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-heat-map.h"
#include "model/gn-format.h"
#include "views/balance/gn-worker-names.h"
#include "views/gn-row-bars.h"

/* More rows than this cannot be read, and each costs a value per rank. */
#define MAX_ROWS 80

enum
{
  COLUMN_PATH,
  COLUMN_NAME,
  COLUMN_EXCESS,
  COLUMN_MEAN,
  COLUMN_MIN,
  COLUMN_MAX,
  COLUMN_MAX_RANK,
  COLUMN_RATIO,
  COLUMN_SAVING,
  COLUMN_MAX_THREAD, /* only where threads are compared */
  COLUMN_WAITING,
};

/* Routines such as MPI_Wait are called from many places, so they are named with their caller. */
typedef struct
{
  GnImbalance *imbalance;
  GPtrArray *names; /* of the first rows */
} Rows;

static void
rows_free (gpointer data)
{
  Rows *rows = data;

  g_object_unref (rows->imbalance);
  g_ptr_array_unref (rows->names);
  g_free (rows);
}

static GPtrArray *
name_rows (GnImbalance *imbalance)
{
  GnCallTree *tree = imbalance->tree;
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  g_autofree guint32 *uses = g_new0 (guint32, gn_call_tree_get_n_strings (tree));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint32 row = 0; row < imbalance->n_nodes; row++)
    uses[nodes[imbalance->nodes[row]].name]++;
  for (guint32 row = 0; row < MIN (imbalance->n_nodes, MAX_ROWS); row++)
    {
      const GnNode *node = &nodes[imbalance->nodes[row]];
      g_autofree char *name = gn_text_readable (gn_call_tree_get_string (tree, node->name));
      g_autofree char *caller = uses[node->name] > 1 && node->parent != GN_TREE_TOP
                                    ? gn_text_readable (gn_call_tree_get_name (tree, node->parent))
                                    : NULL;
      g_autofree char *both = g_strjoin (" ‹ ", name, caller, NULL);
      guint n_seen = GPOINTER_TO_UINT (g_hash_table_lookup (seen, both)) + 1;

      /* In a recursion, the caller is the same too. */
      g_hash_table_insert (seen, g_strdup (both), GUINT_TO_POINTER (n_seen));
      if (n_seen > 1)
        {
          g_autofree char *plain = both;

          both = g_strdup_printf ("%s #%u", plain, n_seen);
        }
      if (imbalance->waiting[imbalance->nodes[row]] == 1)
        g_ptr_array_add (names, g_strdup_printf (_ ("%s (waiting)"), both));
      else if (gn_imbalance_holds_waiting (imbalance, imbalance->nodes[row]))
        /* Translators: %s is a routine that calls others in which ranks wait for each other */
        g_ptr_array_add (names, g_strdup_printf (_ ("%s (holds waiting)"), both));
      else
        g_ptr_array_add (names, g_steal_pointer (&both));
    }
  return names;
}

static double
number_or_missing (guint32 number)
{
  return number != GN_NONE ? (double) number : NAN;
}

static void
get_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const Rows *rows = data;
  GnImbalance *imbalance = rows->imbalance;
  guint32 node = imbalance->nodes[row];
  const GnWorkerSpread *spread = &imbalance->spreads[node];
  GnWorker worker = spread->max_worker != GN_NONE ? imbalance->workers.items[spread->max_worker]
                                                  : (GnWorker){ GN_NONE, GN_NONE };
  const double numbers[] = {
    [COLUMN_EXCESS] = gn_worker_spread_get_saving (spread),
    [COLUMN_MEAN] = spread->mean,
    [COLUMN_MIN] = spread->min,
    [COLUMN_MAX] = spread->max,
    [COLUMN_MAX_RANK] = number_or_missing (worker.rank),
    [COLUMN_RATIO] = gn_worker_spread_get_ratio (spread),
    [COLUMN_SAVING] = gn_worker_spread_get_saving (spread),
    [COLUMN_MAX_THREAD] = number_or_missing (worker.thread),
  };

  if (column == (imbalance->workers.over == GN_OVER_THREADS ? COLUMN_WAITING : COLUMN_MAX_THREAD))
    {
      cell->text = gn_imbalance_holds_waiting (imbalance, node) ? "yes" : "no";
    }
  else if (column == COLUMN_NAME && row < rows->names->len)
    {
      cell->text = g_ptr_array_index (rows->names, row);
    }
  else if (column <= COLUMN_NAME)
    {
      cell->tree = imbalance->tree;
      cell->node = node;
    }
  else
    {
      cell->number = numbers[column];
    }
}

/* @rows: (transfer full) */
static GnTable *
make_table (Rows *rows)
{
  const char *unit = rows->imbalance->metric->unit;
  guint digits = rows->imbalance->metric->digits;
  gboolean has_threads = rows->imbalance->workers.over == GN_OVER_THREADS;
  gboolean has_ranks = !has_threads || rows->imbalance->metric->n_ranks > 1;
  const GnColumn columns[] = {
    { "path", _ ("Path"), GN_COLUMN_PATH, .audience = GN_AUDIENCE_PROGRAMS },
    { "routine", _ ("Routine"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "excess", _ ("Max − Mean"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PEOPLE },
    { "mean", _ ("Mean"), GN_COLUMN_QUANTITY, unit, digits },
    { "min", _ ("Min"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "max", _ ("Max"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "max_rank", _ ("Max Rank"), GN_COLUMN_INTEGER,
      .audience = has_ranks ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
    { "ratio", _ ("Max/Mean"), GN_COLUMN_QUANTITY, "", digits },
    { "saving", _ ("Saving"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "max_thread", _ ("Max Thread"), GN_COLUMN_INTEGER },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns) - !has_threads);

  gn_table_add_column (table, &(GnColumn){ "waiting", _ ("Waiting"), GN_COLUMN_TEXT,
                                           .audience = GN_AUDIENCE_PROGRAMS });
  gn_table_set_source (table, rows->imbalance->n_nodes, get_cell, rows, rows_free);
  return table;
}

typedef struct
{
  GnImbalance *imbalance;
  GnTable *table; /* keeps that alive */
} Described;

static void
described_free (gpointer data)
{
  g_object_unref (((Described *) data)->table);
  g_free (data);
}

static GnTooltip *
describe_mark (gpointer data, GnMark mark)
{
  const Described *described = data;
  GnImbalance *imbalance = described->imbalance;
  g_autofree char *name = NULL;
  GnTooltip *tooltip;

  if (mark.item >= imbalance->n_nodes)
    return NULL;
  name = gn_table_format_cell (described->table, mark.item, COLUMN_NAME);
  tooltip = gn_tooltip_new (name);
  if (mark.group < imbalance->workers.n_items)
    {
      g_autofree char *worker = gn_workers_dup_name (&imbalance->workers, mark.group);
      g_autofree double *values = gn_imbalance_dup_values (imbalance, imbalance->nodes[mark.item]);

      gn_tooltip_add (tooltip, gn_workers_get_title (&imbalance->workers), worker, NULL);
      gn_tooltip_add_quantity (tooltip, imbalance->is_self ? _ ("Self") : _ ("Total"),
                               values[mark.group], imbalance->metric->unit,
                               imbalance->metric->digits);
      gn_tooltip_end_section (tooltip);
    }
  gn_tooltip_add_table_row (tooltip, described->table, mark.item, COLUMN_EXCESS);
  if (gn_imbalance_holds_waiting (imbalance, imbalance->nodes[mark.item]))
    gn_tooltip_add_note (tooltip,
                         _ ("It holds waiting, so its highest rank may be one that waited."));
  return tooltip;
}

/* Colours are differences, not ratios, so that a tiny routine cannot outshine one that matters. */
static GnChart *
make_heat_map (const Rows *rows, GnTable *table)
{
  GnImbalance *imbalance = rows->imbalance;
  const GnMetric *metric = imbalance->metric;
  g_auto (GStrv) workers = gn_workers_dup_names (&imbalance->workers);
  GnColorScale scale = {
    _ ("Difference from mean"), metric->unit, metric->digits, TRUE, 0, NAN, NAN
  };
  GnHeatMap *chart =
      gn_heat_map_new (gn_workers_get_title (&imbalance->workers), imbalance->workers.n_items,
                       (const char *const *) workers, &scale);
  Described *described = g_new (Described, 1);

  for (guint row = 0; row < rows->names->len; row++)
    {
      g_autofree double *values = gn_imbalance_dup_values (imbalance, imbalance->nodes[row]);

      for (guint32 i = 0; i < imbalance->workers.n_items; i++)
        values[i] -= imbalance->spreads[imbalance->nodes[row]].mean;
      gn_heat_map_add_row (chart, row, g_ptr_array_index (rows->names, row), values);
    }
  gn_heat_map_set_ranking (chart, imbalance->n_nodes);
  *described = (Described){ imbalance, g_object_ref (table) };
  gn_chart_set_describe_func (GN_CHART (chart), describe_mark, described, described_free);
  return GN_CHART (chart);
}

void
gn_routine_spreads_show (GnImbalance *imbalance, GnResult *result)
{
  Rows *rows = g_new (Rows, 1);
  GnTable *table;

  *rows = (Rows){ g_object_ref (imbalance), name_rows (imbalance) };
  table = make_table (rows);
  gn_result_take_table (result, table);
  gn_result_take_chart (result, make_heat_map (rows, table));
}
