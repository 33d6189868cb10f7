#include "config.h"

#include "readers/timemory/gn-timemory-parser.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/gn-limits.h"

#define PLACEHOLDER_LABEL "unknown-hash=0"
#define MAX_PARTS 4096

GnTimemoryParser
gn_timemory_parser_start (GnJson *json, GnStringPool *labels)
{
  GnTimemoryLayout *layout = g_new0 (GnTimemoryLayout, 1);

  layout->rows = g_array_new (FALSE, FALSE, sizeof (GnTimemoryRow));
  layout->values = g_array_new (FALSE, FALSE, sizeof (GnTimemoryValue));
  layout->threads = g_array_new (FALSE, FALSE, sizeof (guint32));
  layout->ranks = g_array_new (FALSE, FALSE, sizeof (guint32));
  return (GnTimemoryParser){ json, labels, layout };
}

void
gn_timemory_layout_free (GnTimemoryLayout *self)
{
  g_array_unref (self->rows);
  g_array_unref (self->values);
  g_array_unref (self->threads);
  g_array_unref (self->ranks);
  g_free (self);
}

void
gn_timemory_parser_end_rank (GnTimemoryParser *self)
{
  if (gn_json_has_failed (self->json))
    return;
  self->n_whole_rows = self->layout->rows->len;
  self->n_whole_ranks = self->layout->ranks->len;
}

GnTimemoryLayout *
gn_timemory_parser_finish (GnTimemoryParser *self)
{
  self->layout->is_whole = !gn_json_has_failed (self->json);
  if (self->n_whole_rows > 0)
    {
      g_array_set_size (self->layout->rows, self->n_whole_rows);
      g_array_set_size (self->layout->ranks, self->n_whole_ranks);
    }
  return self->layout;
}

GnTimemoryRow
gn_timemory_parser_new_row (GnTimemoryParser *self, guint32 parent, guint32 rank)
{
  return (GnTimemoryRow){
    .parent = parent,
    .label = GN_NONE,
    .depth = GN_TIMEMORY_NO_DEPTH,
    .rank = rank,
    .first_value = self->layout->values->len,
    .calls = NAN,
  };
}

static double
read_finite (GnJson *json)
{
  double value = gn_json_read_double (json);

  return isfinite (value) ? value : NAN;
}

GnTimemoryValue *
gn_timemory_parser_get_value (GnTimemoryParser *self, GnTimemoryRow *row, guint part)
{
  static const GnTimemoryValue missing = { NAN, { 0, NAN, NAN, NAN, NAN } };

  for (; row->n_values <= part; row->n_values++)
    g_array_append_val (self->layout->values, missing);
  return &g_array_index (self->layout->values, GnTimemoryValue, row->first_value + part);
}

/* Reads a number, or an array or object of them, into the field at @offset of each part. */
static void
read_parts (GnTimemoryParser *self, GnTimemoryRow *row, glong offset)
{
  GnJson *json = self->json;
  gboolean is_object = gn_json_try_object (json);
  guint part = 0;

  if (!is_object && !gn_json_try_array (json))
    {
      G_STRUCT_MEMBER (double, gn_timemory_parser_get_value (self, row, 0), offset) =
          read_finite (json);
      return;
    }
  while (is_object ? gn_json_next_member (json) : gn_json_next_item (json))
    if (part == MAX_PARTS)
      gn_json_fail (json, GN_INPUT_ERROR_LIMIT, _ ("A metric has more than %d parts"), MAX_PARTS);
    else if (!is_object || !gn_json_key_is (json, "cereal_class_version"))
      G_STRUCT_MEMBER (double, gn_timemory_parser_get_value (self, row, part++), offset) =
          read_finite (json);
}

static void
read_entry (GnTimemoryParser *self, GnTimemoryRow *row)
{
  GnJson *json = self->json;
  double raw = 0;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "repr_data"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, total));
    else if (gn_json_key_is (json, "laps"))
      row->calls = read_finite (json);
    else if (self->layout->raw_per_unit == 0 && gn_json_key_is (json, "accum") &&
             gn_json_peek (json) == GN_JSON_NUMBER)
      raw = read_finite (json);

  if (raw > 0 && gn_timemory_parser_get_value (self, row, 0)->total > 0)
    self->layout->raw_per_unit = raw / gn_timemory_parser_get_value (self, row, 0)->total;
}

static void
read_stats (GnTimemoryParser *self, GnTimemoryRow *row)
{
  GnJson *json = self->json;
  double count = 0;

  if (!gn_json_try_object (json))
    return;
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "count"))
      count = read_finite (json);
    else if (gn_json_key_is (json, "min"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.min));
    else if (gn_json_key_is (json, "max"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.max));
    else if (gn_json_key_is (json, "mean"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.mean));
    else if (gn_json_key_is (json, "stddev"))
      read_parts (self, row, G_STRUCT_OFFSET (GnTimemoryValue, stats.stddev));

  for (guint part = 0; part < row->n_values; part++)
    gn_timemory_parser_get_value (self, row, part)->stats.count = count > 0 ? count : 0;
}

void
gn_timemory_parser_read_measurement (GnTimemoryParser *self, GnTimemoryRow *row)
{
  if (gn_json_key_is (self->json, "entry"))
    read_entry (self, row);
  else if (gn_json_key_is (self->json, "stats"))
    read_stats (self, row);
}

guint32
gn_timemory_parser_intern_label (GnTimemoryParser *self, const char *label)
{
  if (strcmp (label, PLACEHOLDER_LABEL) == 0)
    return GN_NONE;
  return gn_string_pool_intern (self->labels, label, strlen (label));
}

guint32
gn_timemory_read_depth (GnJson *json)
{
  double depth = gn_json_read_double (json);

  return depth >= 0 && depth < GN_TIMEMORY_NO_DEPTH ? (guint32) depth : GN_TIMEMORY_NO_DEPTH;
}

gboolean
gn_timemory_parser_add_rank (GnTimemoryParser *self, guint32 rank)
{
  if (self->layout->ranks->len == GN_MAX_RANKS)
    gn_json_fail (self->json, GN_INPUT_ERROR_LIMIT, _ ("There are more than %d ranks"),
                  GN_MAX_RANKS);
  g_array_append_val (self->layout->ranks, rank);
  return !gn_json_has_failed (self->json);
}
