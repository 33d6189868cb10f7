/* A grid of cards, each with a verdict and the few shares that bear it out. It draws as many as
 * there is room for. The mark of card n is { n, GN_NONE }.
 */

#pragma once

#include "charts/gn-chart.h"

#define GN_CARD_BARS 3
/* No screen or page has room for more. */
#define GN_MAX_CARDS 24

typedef struct
{
  const char *label; /* NULL ends the list */
  const char *value;
  double percent;
  gboolean is_main;
} GnCardBar;

typedef struct
{
  const char *name;
  const char *size;   /* such as its share of the time */
  const char *change; /* nullable: follows that, in the color for the sign of @change_percent */
  double change_percent;
  const char *verdict;
  GnCardBar bars[GN_CARD_BARS];
  const char *remarks; /* sentences, of which there may be room only for the first few */
} GnCard;

#define GN_TYPE_CARD_CHART (gn_card_chart_get_type ())
G_DECLARE_FINAL_TYPE (GnCardChart, gn_card_chart, GN, CARD_CHART, GnChart)

/* @n_items: how many there are in all, with or without a card */
GnCardChart *gn_card_chart_new (guint n_items);
/* Copies @card. Returns: (transfer none): its tooltip, to be filled in */
GnTooltip *gn_card_chart_add (GnCardChart *self, const GnCard *card);
