/* The values that an option can take with these runs: the metrics, counters or ranks there are. */

#pragma once

#include "model/gn-run.h"

typedef struct
{
  GPtrArray *values; /* utf8; "" stands for leaving the option unset */
  GPtrArray *labels; /* utf8 */
  guint current;     /* the one in use, or GN_NONE for a list */

  GHashTable *known; /* private */
} GnOffer;

GnOffer *gn_offer_new (void);
/* Does nothing if @value is there already. @label: (nullable): the value itself if NULL */
void gn_offer_add (GnOffer *self, const char *value, const char *label);
void gn_offer_add_printf (GnOffer *self, const char *value, const char *label_format, ...)
    G_GNUC_PRINTF (3, 4);
/* Returns: the index of @value, or GN_NONE */
guint gn_offer_find (const GnOffer *self, const char *value);
GnOffer *gn_offer_copy (const GnOffer *self);
/* Compares values and labels, not which one is current. */
gboolean gn_offer_equal (const GnOffer *a, const GnOffer *b);
void gn_offer_free (GnOffer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnOffer, gn_offer_free)
