/* Writes runs in other programs' formats, the same way for the window and the command line.
 * A new format defines one GnConverter, declares it here, and adds it to the table in gn-convert.c.
 */

#pragma once

#include "views/tree/gn-select-view.h"

typedef struct
{
  const char *id;        /* what --to takes */
  const char *title;     /* N_(): for a menu */
  const char *extension; /* with its dot */
  const char *basename;  /* nullable: the file's customary name, without the extension */

  gboolean (*supports) (GnRun *run);
  /* @request has the picked runs, and as its entry the first that is supported. Notes go to its
   * result. A converter of call trees hands @options to gn_select_view_resolve(). */
  gboolean (*write) (GnSelectView *options, GnRequest *request, GOutputStream *stream,
                     GError **error);
  /* (nullable): for a summary, which may be refreshed. Adds to @losses (element-type utf8) the name
   * of whatever @old, a supported run of the existing file, has and the new file would lack. */
  void (*list_losses) (GnRun *old, GnRunSet *runs, GnRun *first, GPtrArray *losses);
} GnConverter;

extern const GnConverter gn_final_stat_converter;
extern const GnConverter gn_aggregated_converter;
extern const GnConverter gn_folded_converter;
extern const GnConverter gn_speedscope_converter;
extern const GnConverter gn_hatchet_converter;

/* Returns: every converter, and then NULL */
const GnConverter *const *gn_converters_get (void);
/* Returns: (nullable) */
const GnConverter *gn_converters_find (const char *id);

/* Whether any picked run can be written. */
gboolean gn_converter_supports (const GnConverter *self, GnRunSet *runs);

/* The "convert" command: the SELECT options and "to". Its table lists the formats that fit. */
#define GN_TYPE_CONVERT_VIEW (gn_convert_view_get_type ())
G_DECLARE_FINAL_TYPE (GnConvertView, gn_convert_view, GN, CONVERT_VIEW, GnSelectView)

/* Both block, and are safe on any thread. A failure leaves an existing file as it was.
 * @options: (nullable): a view, of which the SELECT options count
 * @summary: (nullable) (element-type GnRun): what @file holds, if it is one of the inputs. It is
 * then replaced only by a summary of its own kind that has all of that.
 * Returns: (transfer full) (element-type utf8): notes for the user, or NULL on failure */
GPtrArray *gn_convert (const GnConverter *self, GnRunSet *runs, GnOptions *options,
                       GOutputStream *stream, GCancellable *cancellable, GError **error);
GPtrArray *gn_convert_to_file (const GnConverter *self, GnRunSet *runs, GnOptions *options,
                               GFile *file, GPtrArray *summary, GCancellable *cancellable,
                               GError **error);
