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
  double height = GN_LINE_HEIGHT * gn_scene_get_em (scene);
  g_autoptr (GPtrArray) lines = gn_label_wrap (scene, GN_MESSAGE_CHART (chart)->text, GN_PLAIN_FONT,
                                               area.width, (guint) (area.height / height));
  GnPoint at = { area.x + area.width / 2,
                 area.y + (area.height - (lines->len - 1.0) * height) / 2 };

  for (guint i = 0; i < lines->len; i++)
    gn_scene_add_label (scene, gn_label_new (scene, lines->pdata[i], GN_PLAIN_FONT),
                        (GnPoint){ at.x, at.y + i * height }, 0.5, 0);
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
