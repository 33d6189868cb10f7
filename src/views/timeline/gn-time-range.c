#include "config.h"

#include "views/timeline/gn-time-range.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"

#define NANOSECOND_DECIMALS 9

const GnOption gn_time_range_options[GN_N_TIME_RANGE_OPTIONS] = {
  { "from", GN_OPTION_NUMBER, N_ ("From (s)"),
    N_ ("Keep what ran from this many seconds after a trace’s first event"), "S",
    .is_premise = TRUE, .is_place = TRUE },
  { "to", GN_OPTION_NUMBER, N_ ("To (s)"),
    N_ ("Keep what ran up to this many seconds after a trace’s first event"), "S",
    .is_premise = TRUE, .is_place = TRUE },
};

gboolean
gn_view_has_time_range (GnView *self)
{
  return gn_view_is_given (self, "from") || gn_view_is_given (self, "to");
}

/* With the digits that give its length to a hundredth. */
static char *
format_time (GnTimeline *timeline, gint64 time, GnInterval range)
{
  int decimals = NANOSECOND_DECIMALS + 2 - (int) log10 ((double) (range.end - range.start));

  return g_string_free (gn_append_trimmed (g_string_new (NULL),
                                           gn_timeline_to_seconds (timeline, time),
                                           CLAMP (decimals, 1, NANOSECOND_DECIMALS)),
                        FALSE);
}

static void
announce (GnResult *result, const char *text)
{
  GPtrArray *filters = gn_result_list_filters (result);

  /* A view of several runs asks for each. */
  for (guint i = 0; i < filters->len; i++)
    if (g_str_equal (((GnFilter *) filters->pdata[i])->text, text))
      return;
  gn_result_add_filter (result, "from,to", "%s", text);
}

static gboolean
refuse (GnRequest *request, GnTimeline *timeline, gboolean is_backwards, GError **error)
{
  g_autofree char *length = gn_format_quantity (
      gn_timeline_to_seconds (timeline, gn_timeline_get_span (timeline).end), "s", 0);
  g_autofree char *cause =
      is_backwards
          ? g_strdup (_ ("The range does not end after it starts"))
          : g_strdup_printf (_ ("The range lies outside the trace, which lasts %s"), length);

  if (gn_request_falls_back (request))
    gn_result_add_chip (request->result, "from,to", cause);
  else
    g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION, cause);
  return gn_request_falls_back (request);
}

gboolean
gn_view_get_time_range (GnView *self, GnRequest *request, GnTimeline *timeline, GnInterval *range,
                        GError **error)
{
  double from_s = gn_options_get_number (self, "from", -INFINITY);
  double to_s = gn_options_get_number (self, "to", INFINITY);
  GnInterval kept = gn_timeline_find_range (timeline, from_s, to_s);
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  g_autofree char *text = NULL;

  *range = gn_timeline_get_span (timeline);
  if (!gn_view_has_time_range (self))
    return TRUE;
  if (kept.end <= kept.start)
    return refuse (request, timeline, to_s <= from_s, error);

  *range = kept;
  from = format_time (timeline, kept.start, kept);
  to = format_time (timeline, kept.end, kept);
  text = g_strdup_printf (_ ("Range: %s to %s s"), from, to);
  announce (request->result, text);
  return TRUE;
}
