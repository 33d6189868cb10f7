/* Other programs' formats. A new one defines a GnConverter, declares it here, and adds it to the
 * table in gn-converter.c.
 */

#pragma once

#include "model/gn-run-set.h"
#include "model/tree/gn-tree-values.h"
#include "writers/gn-sink.h"

typedef struct
{
  GnRunSet *runs;
  const GnRunEntry *first; /* of the picked runs that the format supports */
  GnTreeValues *values;    /* of that run, for a format that holds a tree */
  GnSink sink;
  GPtrArray *notes; /* utf8: for the user */
} GnConversion;

void gn_conversion_add_note (GnConversion *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

typedef struct
{
  const char *id;        /* what --to takes */
  const char *title;     /* N_(): for a menu */
  const char *extension; /* with its dot */
  const char *basename;  /* nullable: the file's customary name, without the extension */
  gboolean holds_tree;   /* one metric of a call tree */

  gboolean (*supports) (GnRun *run);
  /* Fails before it has written anything, if the runs do not fit. */
  gboolean (*write) (GnConversion *conversion, GError **error);
  /* (nullable): for a summary, which may be refreshed. Adds to @losses (element-type utf8) the name
   * of whatever @old, a supported run of the existing file, has and the new file would lack. */
  void (*list_losses) (GnRun *old, GnRunSet *runs, GnRun *first, GPtrArray *losses);
} GnConverter;

extern const GnConverter gn_final_stat_converter;
extern const GnConverter gn_aggregated_converter;
extern const GnConverter gn_folded_converter;
extern const GnConverter gn_speedscope_converter;
extern const GnConverter gn_hatchet_converter;

/* Ends with NULL. */
extern const GnConverter *const gn_converters[];

/* Returns: (nullable) */
const GnConverter *gn_converters_find (const char *id);

/* Returns: how many picked runs can be written. @first: (out) (optional): unset if none can */
guint gn_converter_count_supported (const GnConverter *self, GnRunSet *runs,
                                    const GnRunEntry **first);
