/* The loads of a run's classes, and their tables. */

#include "config.h"

#include "views/balance/gn-class-loads.h"

#include <glib/gi18n.h>

G_DEFINE_TYPE (GnClassLoads, gn_class_loads, G_TYPE_OBJECT)

static void
gn_class_loads_finalize (GObject *object)
{
  GnClassLoads *self = GN_CLASS_LOADS (object);

  g_object_unref (self->run);
  g_array_unref (self->classes);
  g_free (self->is_shown);
  g_free (self->styles);

  G_OBJECT_CLASS (gn_class_loads_parent_class)->finalize (object);
}

static void
gn_class_loads_class_init (GnClassLoadsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_class_loads_finalize;
}

static void
gn_class_loads_init (GnClassLoads *self)
{
}

GnClassLoads *
gn_class_loads_new (GnRun *run, const GnStage *stage, const char *const *waiting)
{
  GnClassLoads *self = g_object_new (GN_TYPE_CLASS_LOADS, NULL);

  self->run = g_object_ref (run);
  self->is_per_rank = stage != NULL && stage->load_kind == GN_LOADS_PER_RANK;
  self->classes = gn_balance_list (stage, waiting);
  self->is_shown = g_new0 (gboolean, self->classes->len);
  self->styles = g_new0 (guint, self->classes->len);
  self->n_loads = self->is_per_rank ? 0 : 2;
  for (guint i = 0; i < self->classes->len && self->is_per_rank; i++)
    self->n_loads = MAX (self->n_loads, gn_class_loads_get (self, i)->share->loads->len);
  return self;
}

char *
gn_class_loads_dup_name (GnClassLoads *self, guint class_index)
{
  const GnBalance *balance = gn_class_loads_get (self, class_index);

  /* Translators: %s is a routine or a class in which ranks wait for each other */
  return g_strdup_printf (balance->is_waiting ? _ ("%s (waiting)") : "%s", balance->share->name);
}

double
gn_class_loads_get_load (GnClassLoads *self, guint class_index, guint index)
{
  GArray *loads = gn_class_loads_get (self, class_index)->share->loads;

  return index < loads->len ? g_array_index (loads, double, index) : NAN;
}

const char *
gn_class_loads_get_host (GnClassLoads *self, guint index)
{
  return self->is_per_rank && index != GN_NONE ? gn_run_get_host (self->run, index) : NULL;
}

GnTable *
gn_class_loads_make_summary (GnClassLoads *self)
{
  gboolean has_hosts = gn_class_loads_get_host (self, 0) != NULL;
  const GnColumn columns[] = {
    { "part", _ ("Class"), GN_COLUMN_TEXT },
    { "saving", _ ("Saving"), GN_COLUMN_QUANTITY, "s", 2 },
    { "max", _ ("Max"), GN_COLUMN_QUANTITY, "" },
    { "min", _ ("Min"), GN_COLUMN_QUANTITY, "" },
    { "max_rank", _ ("Max Rank"), GN_COLUMN_INTEGER },
    { "host", _ ("Host"), GN_COLUMN_TEXT },
  };
  GnTable *table =
      gn_table_new_with_columns (columns, G_N_ELEMENTS (columns) - !has_hosts - !self->is_per_rank);

  for (guint i = 0; i < self->classes->len && gn_class_loads_get (self, i)->is_unbalanced; i++)
    {
      const GnBalance *balance = gn_class_loads_get (self, i);
      g_autofree char *name = gn_class_loads_dup_name (self, i);

      gn_table_append_text (table, name);
      gn_table_append_number (table, balance->saving);
      gn_table_append_number (table, balance->max);
      gn_table_append_number (table, balance->min);
      if (self->is_per_rank)
        gn_table_append_number (table, balance->max_index);
      if (has_hosts)
        gn_table_append_text (table, gn_class_loads_get_host (self, balance->max_index));
    }
  return table;
}

enum
{
  RECORD_PART,
  RECORD_RANK,
  RECORD_RATIO,
  RECORD_HOST,
  RECORD_SECONDS,
  RECORD_PERCENT,
  RECORD_WAITING,
};

static void
get_record (gpointer data, gsize row, guint column, GnCell *cell)
{
  GnClassLoads *self = data;
  guint class_index = row / self->n_loads, index = row % self->n_loads;
  const GnShare *share = gn_class_loads_get (self, class_index)->share;

  if (column == RECORD_PART)
    cell->text = share->name;
  else if (column == RECORD_RANK && self->is_per_rank)
    cell->number = index;
  else if (column == RECORD_RANK)
    cell->text = index == 0 ? "max" : "min";
  else if (column == RECORD_RATIO)
    cell->number = gn_class_loads_get_load (self, class_index, index);
  else if (column == RECORD_HOST)
    cell->text = gn_class_loads_get_host (self, index);
  else if (column == RECORD_WAITING)
    cell->text = gn_class_loads_get (self, class_index)->is_waiting ? "yes" : "no";
  else
    cell->number = column == RECORD_SECONDS ? share->seconds : share->percent;
}

GnTable *
gn_class_loads_make_records (GnClassLoads *self)
{
  const GnColumn columns[] = {
    [RECORD_PART] = { "part", _ ("Class"), GN_COLUMN_TEXT },
    [RECORD_RANK] = { "rank", _ ("Rank"), GN_COLUMN_INTEGER },
    [RECORD_RATIO] = { "ratio", _ ("Load"), GN_COLUMN_QUANTITY, "" },
    [RECORD_HOST] = { "host", _ ("Host"), GN_COLUMN_TEXT },
    [RECORD_SECONDS] = { "mean_seconds", _ ("Mean Time"), GN_COLUMN_QUANTITY, "s" },
    [RECORD_PERCENT] = { "percent", _ ("Share"), GN_COLUMN_PERCENT },
    [RECORD_WAITING] = { "waiting", _ ("Waiting"), GN_COLUMN_TEXT },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  gn_table_set_source (table, (gsize) self->classes->len * self->n_loads, get_record,
                       g_object_ref (self), g_object_unref);
  return table;
}
