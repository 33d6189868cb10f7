/* How a table is written. The options are "format", "decimal", "time-unit" and "top". */

#pragma once

#include "model/gn-options.h"

#define GN_TYPE_TABLE_STYLE (gn_table_style_get_type ())
G_DECLARE_FINAL_TYPE (GnTableStyle, gn_table_style, GN, TABLE_STYLE, GnOptions)

GnTableStyle *gn_table_style_new (void);

/* In the order of the choices of "format". */
typedef enum
{
  GN_TABLE_TEXT,
  GN_TABLE_CSV,
  GN_TABLE_JSON,
  GN_TABLE_MARKDOWN,
} GnTableFormat;

static inline gboolean
gn_table_format_is_for_people (GnTableFormat format)
{
  return format == GN_TABLE_TEXT || format == GN_TABLE_MARKDOWN;
}

GnTableFormat gn_table_style_get_format (GnTableStyle *self);
/* Returns: (nullable): the unit for all durations, or NULL to fit each its own */
const char *gn_table_style_get_time_unit (GnTableStyle *self);
