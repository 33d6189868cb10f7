#include "config.h"

#include "model/gpu/gn-workload.h"

#include <glib/gi18n.h>
#include <string.h>

#define BYTES_PER_HBM_CYCLE 32

struct _GnWorkload
{
  GnPart parent_instance;

  GPtrArray *passes;
  gboolean is_merged;
  GArray *facts;
  GnTable *peaks;
  GnPanelSet *panels;
  GnVendor vendor;
  GnKernels *summary;  /* nullable */
  GHashTable *aliases; /* from names to columns */
  GArray *advice;
  GStringChunk *strings;
};

G_DEFINE_TYPE (GnWorkload, gn_workload, GN_TYPE_PART)

static char *
gn_workload_summarize (GnPart *part)
{
  GnWorkload *self = GN_WORKLOAD (part);
  guint n = gn_counter_pass_get_columns (gn_workload_get_pass (self, NULL))->len;

  /* The kernels count these. */
  if (self->vendor == GN_VENDOR_NVIDIA)
    return g_strdup (self->panels->title);
  return g_strdup_printf (ngettext ("%u counter by dispatch", "%u counters by dispatch", n), n);
}

static void
gn_workload_finalize (GObject *object)
{
  GnWorkload *self = GN_WORKLOAD (object);

  g_ptr_array_unref (self->passes);
  g_array_unref (self->facts);
  g_clear_object (&self->peaks);
  g_clear_pointer (&self->panels, gn_panel_set_free);
  g_clear_object (&self->summary);
  g_hash_table_unref (self->aliases);
  g_array_unref (self->advice);
  g_string_chunk_free (self->strings);

  G_OBJECT_CLASS (gn_workload_parent_class)->finalize (object);
}

static void
gn_workload_class_init (GnWorkloadClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_workload_finalize;
  GN_PART_CLASS (klass)->summarize = gn_workload_summarize;
}

static void
gn_workload_init (GnWorkload *self)
{
  self->passes = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_counter_pass_free);
  self->facts = g_array_new (FALSE, FALSE, sizeof (GnFact));
  g_array_set_clear_func (self->facts, gn_fact_clear);
  self->aliases = g_hash_table_new (g_str_hash, g_str_equal);
  self->advice = g_array_new (FALSE, FALSE, sizeof (GnKernelAdvice));
  self->strings = g_string_chunk_new (1024);
}

GnWorkload *
gn_workload_new (void)
{
  return g_object_new (GN_TYPE_WORKLOAD, NULL);
}

void
gn_workload_take_pass (GnWorkload *self, GnCounterPass *pass)
{
  g_ptr_array_add (self->passes, pass);
}

void
gn_workload_set_merged (GnWorkload *self)
{
  self->is_merged = TRUE;
}

/* Panels and workloads of different versions are used together. */
static const char *
get_current_key (const char *key)
{
  return g_ascii_strcasecmp (key, "num_hbm_channels") == 0 ? "num_memory_channels" : key;
}

static GnFact *
find_fact (GnWorkload *self, const char *key)
{
  key = get_current_key (key);
  for (guint i = 0; i < self->facts->len; i++)
    if (g_ascii_strcasecmp (get_current_key (g_array_index (self->facts, GnFact, i).key), key) == 0)
      return &g_array_index (self->facts, GnFact, i);
  return NULL;
}

void
gn_workload_set_fact (GnWorkload *self, const char *key, const char *value)
{
  GnFact *known = find_fact (self, key);
  char *valid = g_utf8_make_valid (value, -1);

  if (known == NULL)
    g_array_append_vals (self->facts, &(GnFact){ g_utf8_make_valid (key, -1), valid }, 1);
  else
    {
      g_free (known->value);
      known->value = valid;
    }
}

void
gn_workload_take_peaks (GnWorkload *self, GnTable *peaks)
{
  g_clear_object (&self->peaks);
  self->peaks = peaks;
}

void
gn_workload_take_panels (GnWorkload *self, GnPanelSet *panels)
{
  g_clear_pointer (&self->panels, gn_panel_set_free);
  self->panels = panels;
}

void
gn_workload_set_vendor (GnWorkload *self, GnVendor vendor)
{
  self->vendor = vendor;
}

void
gn_workload_set_summary (GnWorkload *self, GnKernels *rows)
{
  g_set_object (&self->summary, rows);
}

void
gn_workload_add_alias (GnWorkload *self, const char *name, const char *column)
{
  g_hash_table_insert (self->aliases, (char *) name,
                       g_string_chunk_insert_const (self->strings, column));
}

void
gn_workload_add_advice (GnWorkload *self, const GnKernelAdvice *advice)
{
  GnKernelAdvice copy = *advice;

  copy.text = g_string_chunk_insert_const (self->strings, advice->text);
  g_array_append_val (self->advice, copy);
}

GnVendor
gn_workload_get_vendor (GnWorkload *self)
{
  return self->vendor;
}

const GnKernelAdvice *
gn_workload_get_advice (GnWorkload *self, guint *n_advice)
{
  *n_advice = self->advice->len;
  return (gconstpointer) self->advice->data;
}

static gboolean
read_main (GnWorkload *self, const char *name, const guint32 *rows, guint n_rows, double *values)
{
  const GnCounterPass *pass = gn_workload_get_pass (self, NULL);
  const char *column = g_hash_table_lookup (self->aliases, name);

  return gn_counter_pass_read (pass, name, rows, n_rows, values) ||
         (column != NULL && gn_counter_pass_read (pass, column, rows, n_rows, values));
}

gboolean
gn_workload_read (GnWorkload *self, const char *name, GArray *rows, double *values)
{
  return read_main (self, name, (gconstpointer) rows->data, rows->len, values);
}

gboolean
gn_workload_has_counter (GnWorkload *self, const char *name)
{
  return read_main (self, name, NULL, 0, NULL);
}

GnKernels *
gn_run_get_counted (GnRun *run)
{
  GnWorkload *workload = gn_run_get_workload (run);

  return workload != NULL && workload->summary != NULL ? workload->summary
                                                       : gn_run_get_kernels (run);
}

const GnCounterPass *
gn_workload_get_pass (GnWorkload *self, const char *name)
{
  for (guint i = 0; i < self->passes->len; i++)
    {
      const GnCounterPass *pass = g_ptr_array_index (self->passes, i);

      if (name == NULL || g_ascii_strcasecmp (gn_counter_pass_get_name (pass), name) == 0)
        return pass;
    }
  return NULL;
}

gboolean
gn_workload_is_merged (GnWorkload *self)
{
  return self->is_merged;
}

gboolean
gn_workload_has_gaps (GnWorkload *self)
{
  guint n_dispatches = gn_counter_pass_get_n_rows (gn_workload_get_pass (self, NULL));

  for (guint i = 0; i < self->passes->len; i++)
    {
      const GnCounterPass *pass = g_ptr_array_index (self->passes, i);

      if (gn_counter_pass_has_gaps (pass) || gn_counter_pass_get_n_rows (pass) < n_dispatches)
        return TRUE;
    }
  return FALSE;
}

const GnFact *
gn_workload_get_facts (GnWorkload *self, guint *n_facts)
{
  *n_facts = self->facts->len;
  return (const GnFact *) (gconstpointer) self->facts->data;
}

const char *
gn_workload_get_fact (GnWorkload *self, const char *key)
{
  const GnFact *fact = find_fact (self, key);

  return fact != NULL && *fact->value != '\0' ? fact->value : NULL;
}

static double
get_stated_number (GnWorkload *self, const char *key)
{
  const char *text = gn_workload_get_fact (self, key);
  char *end;
  double number;

  if (text == NULL)
    return NAN;
  number = g_ascii_strtod (text, &end);
  return *end == '\0' ? number : NAN;
}

double
gn_workload_get_number (GnWorkload *self, const char *key)
{
  double stated, derived;

  if (strcmp (key, "hbm_bw") != 0 && strcmp (key, "hbmBandwidth") != 0)
    return get_stated_number (self, key);

  stated = get_stated_number (self, "hbm_bw");
  derived = get_stated_number (self, "max_mclk") / 1000 * BYTES_PER_HBM_CYCLE *
            get_stated_number (self, "num_memory_channels");
  return isnan (stated) ? derived : stated;
}

const char *
gn_workload_get_architecture (GnWorkload *self)
{
  const char *architecture = gn_workload_get_fact (self, "gpu_arch");

  return architecture != NULL ? architecture : "";
}

GnTable *
gn_workload_get_peaks (GnWorkload *self)
{
  return self->peaks;
}

static guint
find_peak_column (GnTable *peaks, const char *name)
{
  for (guint i = 0; peaks != NULL && i < gn_table_get_n_columns (peaks); i++)
    if (g_ascii_strcasecmp (gn_table_get_column (peaks, i)->id, name) == 0)
      return i;
  return GN_NONE;
}

double
gn_workload_get_peak (GnWorkload *self, guint32 device, const char *name)
{
  guint column = find_peak_column (self->peaks, name);
  guint devices;

  if (column == GN_NONE)
    return NAN;

  devices = gn_table_find_column (self->peaks, "device");
  for (gsize row = 0; devices != GN_NONE && row < gn_table_get_n_rows (self->peaks); row++)
    if (gn_table_get_cell (self->peaks, row, devices).number == device)
      return gn_table_get_cell (self->peaks, row, column).number;
  return gn_table_get_cell (self->peaks, 0, column).number;
}

const GnPanelSet *
gn_workload_get_panels (GnWorkload *self)
{
  return self->panels;
}
