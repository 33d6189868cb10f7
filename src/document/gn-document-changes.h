/* How two moments of one document differ, and how to get from one to the other.
 *
 * A document holds the user's work, and a place: the view on screen, the current run, and the
 * options that are declared as places.
 */

#pragma once

#include "document/gn-document.h"

/* One option that differs. Both sets of options are borrowed from their documents. */
typedef struct
{
  guint view;         /* its position among the views */
  gboolean of_figure; /* it belongs to that view's figure */
  const GnOption *option;
  GnOptions *before, *after;
} GnOptionChange;

/* Returns: (transfer full) (element-type GnOptionChange): among the places, or the other options */
GArray *gn_document_list_changes (GnDocument *before, GnDocument *after, gboolean of_places);

/* Whether they have the same inputs and reading options, if maybe not the same reading of them. */
gboolean gn_document_same_inputs (GnDocument *self, GnDocument *other);
/* Whether also the lists of runs agree, in order, names, ticks, groups and baseline. */
gboolean gn_document_same_runs (GnDocument *self, GnDocument *other);
/* Whether they share all their saved figures. */
gboolean gn_document_same_figures (GnDocument *self, GnDocument *other);
gboolean gn_document_same_work (GnDocument *self, GnDocument *other);
gboolean gn_document_same_view (GnDocument *self, GnDocument *other);
gboolean gn_document_same_place (GnDocument *self, GnDocument *other);

/* Returns: (transfer none): the view or figure of @self that @options is in @other */
GnOptions *gn_document_find_twin (GnDocument *self, GnDocument *other, GnOptions *options);

/* Does to the work of @self what turned that of @from into that of @to. */
void gn_document_apply_edit (GnDocument *self, GnDocument *from, GnDocument *to);
void gn_document_take_place (GnDocument *self, GnDocument *other);
/* Lets go of its runs for those of @other, as a reload does. */
void gn_document_take_sources (GnDocument *self, GnDocument *other);

/* In gn-edit-text.c. Returns: (transfer full): what the user did, such as "Unticked “16-1”" */
char *gn_document_describe_edit (GnDocument *before, GnDocument *after);
