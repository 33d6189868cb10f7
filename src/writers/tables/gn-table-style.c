#include "config.h"

#include "writers/tables/gn-table-style.h"

#include <glib/gi18n.h>

struct _GnTableStyle
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnTableStyle, gn_table_style, GN_TYPE_OPTIONS)

static const GnChoice formats[] = {
  { "text", N_ ("Text") },
  { "csv", N_ ("CSV") },
  { "json", N_ ("JSON") },
  { "markdown", N_ ("Markdown") },
  { NULL },
};

static const GnChoice time_units[] = {
  { "auto", N_ ("Automatic") },  { "s", N_ ("Seconds") },      { "ms", N_ ("Milliseconds") },
  { "us", N_ ("Microseconds") }, { "ns", N_ ("Nanoseconds") }, { NULL },
};

static const GnOption options[] = {
  { "format", GN_OPTION_CHOICE, N_ ("Format"),
    N_ ("How to print the table; CSV and JSON have every row, at full precision"),
    .choices = formats },
  { "decimal", GN_OPTION_INTEGER, N_ ("Decimals"), N_ ("Digits after the point, in text"), "N",
    .max = 17 },
  { "time-unit", GN_OPTION_CHOICE, N_ ("Time Unit"), N_ ("One unit for all durations, in text"),
    .choices = time_units, .short_name = 't' },
  { "top", GN_OPTION_INTEGER, N_ ("Rows"),
    N_ ("Print only the first N rows of text; of a tree, the N largest"), "N", .min = 1,
    .max = G_MAXINT32, .alias = "max-stat-num" },
};

static void
gn_table_style_class_init (GnTableStyleClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_table_style_init (GnTableStyle *self)
{
}

GnTableStyle *
gn_table_style_new (void)
{
  return g_object_new (GN_TYPE_TABLE_STYLE, NULL);
}

GnTableFormat
gn_table_style_get_format (GnTableStyle *self)
{
  return gn_options_get_choice (self, "format");
}

const char *
gn_table_style_get_time_unit (GnTableStyle *self)
{
  guint choice = gn_options_get_choice (self, "time-unit");

  return choice > 0 ? time_units[choice].value : NULL;
}
