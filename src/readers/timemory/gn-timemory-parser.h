/* What the readers of timemory's two layouts have in common: both make rows. */

#pragma once

#include "readers/timemory/gn-timemory-file.h"

typedef struct
{
  GnJson *json;
  GnStringPool *labels;
  GnTimemoryLayout *layout;
  guint n_whole_rows, n_whole_ranks; /* up to the last rank that was read to its end */
  gboolean has_hashes;
} GnTimemoryParser;

GnTimemoryParser gn_timemory_parser_start (GnJson *json, GnStringPool *labels);
void gn_timemory_parser_end_rank (GnTimemoryParser *self);
/* Half a rank would skew every mean, so it is kept only if there is no whole one. */
GnTimemoryLayout *gn_timemory_parser_finish (GnTimemoryParser *self);
GnTimemoryRow gn_timemory_parser_new_row (GnTimemoryParser *self, guint32 parent, guint32 rank);
/* The values of the row that is being read are the last ones, so they can still grow. */
GnTimemoryValue *gn_timemory_parser_get_value (GnTimemoryParser *self, GnTimemoryRow *row,
                                               guint part);
/* Reads the current member if it is one that both layouts have. */
void gn_timemory_parser_read_measurement (GnTimemoryParser *self, GnTimemoryRow *row);
guint32 gn_timemory_parser_intern_label (GnTimemoryParser *self, const char *label);
guint32 gn_timemory_read_depth (GnJson *json);
gboolean gn_timemory_parser_add_rank (GnTimemoryParser *self, guint32 rank);

static inline GnTimemoryRow *
gn_timemory_parser_get_row (GnTimemoryParser *self, guint32 index)
{
  return &g_array_index (self->layout->rows, GnTimemoryRow, index);
}
