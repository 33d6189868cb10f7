/* One panel file, as rocprof-compute 3 writes them. It names no path that is opened:
 * a table's source and a metric's coll_level only pick among what the workload has loaded. */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-number.h"
#include "io/parsers/gn-yaml.h"

#define MAX_COLUMNS 64
#define MAX_TABLES 2000
#define MAX_METRICS 20000 /* in one file, where aliases could multiply them */

typedef struct
{
  GnPanelSet *set;
  GnRun *run;
  const char *file;
  guint id;
  const char *title;
  const GnYamlNode *descriptions;
  guint n_metrics;
} Panel;

static const struct
{
  const char *source;
  GnPanelTableKind kind;
} sources[] = {
  { "pmc_kernel_top.csv", GN_PANEL_TABLE_KERNELS },
  { "pmc_dispatch_info.csv", GN_PANEL_TABLE_DISPATCHES },
  { "sysinfo.csv", GN_PANEL_TABLE_SYSTEM },
  { "roofline.csv", GN_PANEL_TABLE_PEAKS },
};

static void
warn (Panel *self, const GnYamlNode *node, const char *cause)
{
  gn_run_warn_at (self->run, self->file, node->line, "%s", cause);
}

static gboolean
get_id (const GnYamlNode *mapping, guint *id)
{
  const char *text = gn_yaml_find_text (mapping, "id");
  guint64 number;

  if (text == NULL || !gn_parse_uint64 (text, strlen (text), &number) || number > G_MAXINT32)
    return FALSE;
  *id = number;
  return TRUE;
}

/* Returns: (nullable): the text of @key, or else @fallback */
static const char *
keep_text (Panel *self, const GnYamlNode *mapping, const char *key, const char *fallback)
{
  const char *text = gn_yaml_find_text (mapping, key);

  return text != NULL ? gn_panel_set_keep (self->set, text) : fallback;
}

static GnPanelTable *
add_table (Panel *self, const GnYamlNode *node, GnPanelTableKind kind, guint id)
{
  GnPanelTable *table = gn_panel_set_add_table (self->set, kind, id);
  const char *columnwise = gn_yaml_find_text (node, "columnwise");

  table->title = keep_text (self, node, "title", self->title);
  table->file = self->file;
  table->panel_id = self->id;
  table->panel_title = self->title;
  table->is_columnwise = columnwise != NULL && g_ascii_strcasecmp (columnwise, "true") == 0;
  return table;
}

static void
read_raw_table (Panel *self, const GnYamlNode *node, guint id)
{
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    if (g_strcmp0 (gn_yaml_find_text (node, "source"), sources[i].source) == 0)
      {
        add_table (self, node, sources[i].kind, id);
        return;
      }
  warn (self, node,
        _ ("This table is left out: its source must be sysinfo.csv, roofline.csv, "
           "pmc_kernel_top.csv or pmc_dispatch_info.csv"));
}

static gboolean
is_cell (const GnYamlNode *node)
{
  return !gn_yaml_key_is (node, "metric") && !gn_yaml_key_is (node, "tips") &&
         !gn_yaml_key_is (node, "coll_level");
}

/* @keys: (element-type GnYamlNode): the header's. Returns: the column of @cell, or GN_NONE */
static guint
find_column (GPtrArray *keys, const GnYamlNode *cell)
{
  for (guint i = 0; i < keys->len; i++)
    if (gn_yaml_key_is (g_ptr_array_index (keys, i), cell->key))
      return i;
  return GN_NONE;
}

static gboolean
has_known_keys (GPtrArray *keys, const GnYamlNode *cell)
{
  for (; cell != NULL; cell = cell->next)
    if (is_cell (cell) && find_column (keys, cell) == GN_NONE)
      return FALSE;
  return TRUE;
}

/* Cells pair with columns by their keys or, since those are sometimes misspelt, by position. */
static void
read_metric (Panel *self, const GnYamlNode *node, GPtrArray *keys, GnPanelMetric *metric)
{
  const GnYamlNode *cell = gn_yaml_first (node, GN_YAML_MAPPING);
  gboolean is_keyed = has_known_keys (keys, cell);

  metric->line = node->line;
  metric->pass = keep_text (self, node, "coll_level", NULL);
  metric->help =
      keep_text (self, node, "tips", keep_text (self, self->descriptions, node->key, NULL));
  for (guint position = 0; cell != NULL && position < metric->cells->len; cell = cell->next)
    if (is_cell (cell))
      {
        metric->cells->pdata[is_keyed ? find_column (keys, cell) : position] =
            cell->kind == GN_YAML_SCALAR ? (char *) gn_panel_set_keep (self->set, cell->text)
                                         : NULL;
        position++;
      }
}

static void
read_metric_table (Panel *self, const GnYamlNode *node, guint id)
{
  GnPanelTable *table = add_table (self, node, GN_PANEL_TABLE_METRICS, id);
  const GnYamlNode *header = gn_yaml_find (node, "header"), *item;
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_autoptr (GHashTable) by_name = g_hash_table_new (NULL, NULL);

  table->name_title = keep_text (self, header, "metric", table->name_title);
  table->style = keep_text (self, node, "cli_style", "");
  for (item = gn_yaml_first (header, GN_YAML_MAPPING); item != NULL; item = item->next)
    if (is_cell (item))
      {
        g_ptr_array_add (table->columns, (char *) gn_panel_set_keep (self->set, item->text));
        g_ptr_array_add (keys, (gpointer) item);
      }
  if (table->columns->len == 0 || table->columns->len > MAX_COLUMNS)
    {
      warn (self, node, _ ("This table is left out: its header needs 1 to 64 columns"));
      return;
    }

  item = gn_yaml_first (gn_yaml_find (node, "metric"), GN_YAML_MAPPING);
  for (; item != NULL && self->n_metrics++ < MAX_METRICS; item = item->next)
    {
      char *name = (char *) gn_panel_set_keep (self->set, item->key);

      if (gn_yaml_key_is (item, "placeholder_range"))
        {
          table->repeat = keep_text (self, item, GN_PANEL_PLACEHOLDER, "None");
          continue;
        }
      /* A name that comes again replaces the first, and keeps its id. */
      if (!g_hash_table_contains (by_name, name))
        g_hash_table_insert (by_name, name, gn_panel_table_add_metric (table, name));
      read_metric (self, item, keys, g_hash_table_lookup (by_name, name));
    }
}

static void
read_table (Panel *self, const GnYamlNode *node)
{
  gboolean is_raw = gn_yaml_key_is (node, "raw_csv_table");
  guint id;

  if (!is_raw && !gn_yaml_key_is (node, "metric_table"))
    return;
  if (!get_id (node, &id))
    warn (self, node, _ ("This table is left out: it needs a number as its id"));
  else if (is_raw)
    read_raw_table (self, node, id);
  else
    read_metric_table (self, node, id);
}

GnYaml *
gn_rocprof_parse_yaml (GnSource *source, GError **error)
{
  g_autoptr (GString) text = gn_source_read_text (source, GN_MAX_DOCUMENT_SIZE, error);

  return text != NULL ? gn_yaml_parse (text->str, text->len, gn_source_get_name (source), 1, error)
                      : NULL;
}

gboolean
gn_rocprof_read_panel (GnSource *source, GnRun *run, GnPanelSet *set, GError **error)
{
  g_autoptr (GnYaml) yaml = gn_rocprof_parse_yaml (source, error);
  Panel self = { set, run, gn_panel_set_keep (set, gn_source_get_name (source)) };
  const GnYamlNode *config, *item;

  if (yaml == NULL)
    return FALSE;
  config = gn_yaml_find (gn_yaml_get_root (yaml), "Panel Config");
  item = gn_yaml_first (gn_yaml_find (config, "data source"), GN_YAML_SEQUENCE);
  if (!get_id (config, &self.id) || item == NULL)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self.file, 0,
                          _ ("expected a “Panel Config” with an id and a “data source”"));

  self.title = keep_text (&self, config, "title", "");
  self.descriptions = gn_yaml_find (config, "metrics_description");
  for (; item != NULL; item = item->next)
    {
      if (gn_yaml_first (item, GN_YAML_MAPPING) != NULL)
        read_table (&self, item->first);
      if (set->tables->len >= MAX_TABLES || self.n_metrics > MAX_METRICS)
        return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self.file, item->line,
                              _ ("There are too many tables or metrics; the rest is left out"));
    }
  return TRUE;
}
