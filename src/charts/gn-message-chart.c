#include "config.h"

#include "charts/gn-message-chart.h"

#include "charts/scene/gn-shapes.h"

#define HEIGHT 7 /* in font sizes */

struct _GnMessageChart
{
  GnChart parent_instance;

  char *text;
};

G_DEFINE_TYPE (GnMessageChart, gn_message_chart, GN_TYPE_CHART)

static void
gn_message_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  gn_scene_add_message (scene, area, GN_MESSAGE_CHART (chart)->text);
}

static double
gn_message_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  return HEIGHT * em;
}

static void
gn_message_chart_finalize (GObject *object)
{
  g_free (GN_MESSAGE_CHART (object)->text);

  G_OBJECT_CLASS (gn_message_chart_parent_class)->finalize (object);
}

static void
gn_message_chart_class_init (GnMessageChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_message_chart_finalize;
  GN_CHART_CLASS (klass)->layout = gn_message_chart_layout;
  GN_CHART_CLASS (klass)->suggest_height = gn_message_chart_suggest_height;
}

static void
gn_message_chart_init (GnMessageChart *self)
{
}

GnChart *
gn_message_chart_new (const char *text)
{
  GnMessageChart *self = g_object_new (GN_TYPE_MESSAGE_CHART, NULL);

  self->text = g_strdup (text);
  return GN_CHART (self);
}
