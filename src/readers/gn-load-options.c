#include "config.h"

#include "readers/gn-reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-format.h"
#include "model/gn-text.h"
#include "model/tree/gn-call-tree.h"
#include "readers/rocprof/gn-rocprof.h"

struct _GnLoadOptions
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnLoadOptions, gn_load_options, GN_TYPE_OPTIONS)

static gboolean
check_column (const char *text, GError **error)
{
  g_autofree char *name = NULL;
  const char *unit;
  GnRole role;

  return gn_column_item_parse (text, &role, &name, &unit, error);
}

static gboolean
check_correction (const char *text, GError **error)
{
  return gn_rocprof_correct (text, NULL, NULL, error);
}

static gboolean
check_unit (const char *text, GError **error)
{
  if (*text != '\0' && *text != '=' && !g_str_has_suffix (text, "="))
    return TRUE;
  return gn_refuse_value (error, _ ("Expected a unit, such as us or time=us, but got “%s”"), text);
}

static gboolean
check_encoding (const char *text, GError **error)
{
  /* Not a GCharsetConverter, which with GNU libiconv crashes on an unknown name. */
  g_autofree char *converted = g_convert ("", 0, "UTF-8", text, NULL, NULL, NULL);

  /* The converter takes an empty name for the locale's encoding. */
  if (converted != NULL && g_ascii_isalnum (*text))
    return TRUE;
  return gn_refuse_value (error, _ ("There is no encoding “%s”; “iconv -l” names them all"), text);
}

static const GnChoice roles[] = {
  { "time", N_ ("Time") },         { "power", N_ ("Power") },
  { "energy", N_ ("Energy") },     { "knob", N_ ("Knob") },
  { "knob2", N_ ("Second Knob") }, { "core", N_ ("Core Clock") },
  { "mem", N_ ("Memory Clock") },  { "benchmark", N_ ("Benchmark") },
  { "repeat", N_ ("Repeat") },     { NULL },
};

static const GnPiece unit_pieces[] = {
  { N_ ("Metric (Optional)"), .after = "=", .is_optional = TRUE },
  { N_ ("Unit"), .example = "us" },
  { NULL },
};

static const GnPiece column_pieces[] = {
  { N_ ("What It Holds"), .after = "=", .choices = roles },
  { N_ ("Heading") },
  { N_ ("Unit (Optional)"), .before = ":", .example = "ms", .is_optional = TRUE },
  { NULL },
};

static const GnPiece correction_pieces[] = {
  { N_ ("Name"), .after = ":", .example = "max_sclk" },
  { N_ ("Value"), .example = "1700" },
  { NULL },
};

static const GnOption options[] = {
  {
      .name = "encoding",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Text Encoding"),
      .help = N_ ("The encoding of text files without a byte-order mark, such as WINDOWS-1252 or "
                  "UTF-16LE, if it is not UTF-8"),
      .placeholder = "NAME",
      .check = check_encoding,
  },
  {
      .name = "load-metric",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Load Only Metrics"),
      .help = N_ ("Load only this metric, to save time and memory"),
      .placeholder = "NAME",
  },
  {
      .name = "unit",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Units"),
      .help = N_ ("The unit of a call tree’s metric, or of all whose unit the file does not "
                  "state, as in us or time=us"),
      .placeholder = "[METRIC=]UNIT",
      .check = check_unit,
      .pieces = unit_pieces,
  },
  {
      .name = "idle",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Idle Power File"),
      .help = N_ ("Read the GPU’s idle power at each clock setting of a raw sweep from this file"),
      .placeholder = "FILE",
  },
  {
      .name = "idle-watts",
      .kind = GN_OPTION_NUMBER,
      .label = N_ ("Idle Power (W)"),
      .help = N_ ("Take this for the GPU’s idle power at all clock settings"),
      .placeholder = "W",
      .min = 0,
      .max = 10000,
  },
  {
      .name = "benchmarks",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Benchmark Lists"),
      .help = N_ ("Keep only the benchmarks that this file names, one on a line; several files "
                  "go to the sweeps in turn"),
      .placeholder = "FILE",
  },
  {
      .name = "column",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Columns"),
      .help = N_ ("Say which column of a sweep or a power log is the time, power or energy, as in "
                  "time=runtime:ms; a sweep also has benchmark, knob, knob2, core, mem and repeat"),
      .placeholder = "ROLE=NAME[:UNIT]",
      .check = check_column,
      .pieces = column_pieces,
  },
  {
      .name = "panels",
      .alias = "config-dir",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Metric Panels"),
      .help = N_ ("Take the metrics of AMD GPU counters from the panel files in this folder"),
      .placeholder = "DIR",
  },
  {
      .name = "specs-correction",
      .kind = GN_OPTION_LIST,
      .label = N_ ("System Corrections"),
      .help = N_ ("Override what a workload’s sysinfo.csv says, as in max_sclk:1700,num_xcd:8"),
      .placeholder = "KEY:VALUE",
      .check = check_correction,
      .pieces = correction_pieces,
  },
};

static void
gn_load_options_class_init (GnLoadOptionsClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_load_options_init (GnLoadOptions *self)
{
}

GnLoadOptions *
gn_load_options_new (void)
{
  return g_object_new (GN_TYPE_LOAD_OPTIONS, NULL);
}

static gboolean
is_or_has_part (const char *whole, const char *name)
{
  gsize length = strlen (whole);

  return g_ascii_strncasecmp (whole, name, length) == 0 &&
         (name[length] == '\0' || name[length] == '/');
}

gboolean
gn_load_options_want_metric (GnLoadOptions *self, const char *name)
{
  const char *const *chosen = gn_options_get_list (self, "load-metric");

  for (guint i = 0; chosen[i] != NULL; i++)
    if (is_or_has_part (chosen[i], name) || is_or_has_part (name, chosen[i]))
      return TRUE;
  return chosen[0] == NULL;
}

const char *
gn_load_options_get_unit (GnLoadOptions *self, const char *metric, const char *stated)
{
  const char *const *units = gn_options_get_list (self, "unit");
  const char *unit = stated;

  for (guint i = 0; units[i] != NULL; i++)
    {
      const char *sign = strrchr (units[i], '=');

      if (sign == NULL && stated == NULL)
        unit = units[i];
      else if (sign != NULL && (gsize) (sign - units[i]) == strlen (metric) &&
               gn_text_starts_with (units[i], metric))
        return sign + 1;
    }
  return unit;
}

/* Returns: (transfer full) (nullable): why no run has a metric called @name in @unit */
static char *
explain_unused_unit (GPtrArray *runs, const char *name, const char *unit)
{
  gboolean has_metric = FALSE;

  for (guint i = 0; i < runs->len; i++)
    {
      GnCallTree *tree = gn_run_get_call_tree (runs->pdata[i]);

      for (guint j = 0; tree != NULL && j < gn_call_tree_get_n_metrics (tree); j++)
        {
          const GnMetric *metric = gn_call_tree_get_metric (tree, j);

          if (g_ascii_strcasecmp (metric->name, name) != 0)
            continue;
          if (g_strcmp0 (metric->unit, gn_unit_normalize (unit)) == 0)
            return NULL;
          has_metric = TRUE;
        }
    }
  return g_strdup_printf (
      has_metric ? _ ("--unit %s=%s has no effect, as that metric’s unit is settled already")
                 : _ ("--unit %s=%s has no effect, as no loaded call tree has that metric"),
      name, unit);
}

void
gn_load_options_check_units (GnLoadOptions *self, GPtrArray *runs, GPtrArray *warnings)
{
  const char *const *units = gn_options_get_list (self, "unit");

  for (guint i = 0; runs->len > 0 && units[i] != NULL; i++)
    {
      const char *sign = strrchr (units[i], '=');
      g_autofree char *name = sign != NULL ? g_strndup (units[i], sign - units[i]) : NULL;
      char *warning = name != NULL ? explain_unused_unit (runs, name, sign + 1) : NULL;

      if (warning != NULL)
        g_ptr_array_add (warnings, warning);
    }
}
