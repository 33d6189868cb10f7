#include "config.h"

#include "views/report/gn-info-view.h"

#include <glib/gi18n.h>

#include "model/breakdown/gn-breakdown.h"

GN_DEFINE_VIEW_TYPE (GnInfoView, gn_info_view, GnView, GN_TYPE_VIEW)

static void
add_item (GString *list, const char *separator, const char *item)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? separator : "", item);
}

/* Frees @list. An empty one is a missing cell. */
static void
append_list (GnTable *table, GString *list)
{
  gn_table_append_text (table, list->len > 0 ? list->str : NULL);
  g_string_free (list, TRUE);
}

static GString *
list_metrics (GnCallTree *tree)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; tree != NULL && i < gn_call_tree_get_n_metrics (tree); i++)
    add_item (list, ";", gn_call_tree_get_metric (tree, i)->name);
  return list;
}

static GString *
list_counters (GnBreakdown *breakdown)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; breakdown != NULL && i < gn_breakdown_get_n_stages (breakdown); i++)
    add_item (list, ";", gn_breakdown_get_stage (breakdown, i)->name);
  return list;
}

static GString *
list_facts (GnRun *run)
{
  GString *list = g_string_new (NULL);
  guint n_facts;
  const GnFact *facts = gn_run_get_facts (run, &n_facts);

  for (guint i = 0; i < n_facts; i++)
    {
      add_item (list, "; ", facts[i].key);
      add_item (list, ": ", facts[i].value);
    }
  return list;
}

static GString *
list_warnings (GnRun *run)
{
  GPtrArray *warnings = gn_run_get_warnings (run);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < warnings->len; i++)
    add_item (list, "\n", g_ptr_array_index (warnings, i));
  return list;
}

static void
append_run (GnTable *table, const GnRunEntry *entry)
{
  GnRun *run = entry->run;
  g_autofree char *summary = gn_run_summarize (run);

  gn_table_append_number (table, entry->number);
  gn_table_append_text (table, entry->label);
  gn_table_append_text (table, gn_run_get_format (run));
  gn_table_append_text (table, gn_run_get_source (run));
  gn_table_append_number (table,
                          gn_run_get_ranks (run) > 0 ? (double) gn_run_get_ranks (run) : NAN);
  gn_table_append_number (table,
                          gn_run_get_threads (run) > 0 ? (double) gn_run_get_threads (run) : NAN);
  gn_table_append_text (table, gn_run_is_complete (run) ? "yes" : "no");
  gn_table_append_text (table, gn_run_is_complete (run) ? NULL : _ ("unfinished"));
  append_list (table, list_metrics (gn_run_get_call_tree (run)));
  append_list (table, list_counters (gn_run_get_breakdown (run)));
  gn_table_append_text (table, summary);
  append_list (table, list_facts (run));
  append_list (table, list_warnings (run));
}

static gboolean
gn_info_view_compute (GnView *self, GnRequest *request, GError **error)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER },
    { "title", _ ("Title"), GN_COLUMN_TEXT },
    { "format", _ ("Format"), GN_COLUMN_TEXT },
    { "source", _ ("Source"), GN_COLUMN_TEXT, .layout = GN_LAYOUT_BELOW },
    { "ranks", _ ("Ranks"), GN_COLUMN_INTEGER },
    { "threads", _ ("Threads"), GN_COLUMN_INTEGER },
    { "complete", _ ("Complete"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "state", _ ("State"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "metrics", _ ("Metrics"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "counters", _ ("Counters"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "offers", _ ("Offers"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE,
      .layout = GN_LAYOUT_BELOW },
    { "details", _ ("Details"), GN_COLUMN_TEXT, .layout = GN_LAYOUT_BELOW },
    { "warnings", _ ("Warning"), GN_COLUMN_TEXT, .layout = GN_LAYOUT_BELOW },
  };
  GnTable *table = gn_result_get_table (request->result);

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    append_run (table, gn_run_set_get_picked (request->runs, i));
  return TRUE;
}

static void
gn_info_view_class_init (GnInfoViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "info";
  view_class->summary = N_ ("List the runs, with what each offers and its warnings");
  view_class->examples = "gnomon-cli info time.yaml\n"
                         "gnomon-cli info jobs/ --only-last --format csv\n"
                         "gnomon-cli info jobs/ --show-skipped";
  view_class->needs = N_ ("There is no run to list");
  view_class->table_only = TRUE;
  view_class->lists_warnings = TRUE;
  view_class->compute = gn_info_view_compute;
}
