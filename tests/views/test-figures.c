/* Every chart of every example, as it is exported for one column of a paper and for two. */

#include "config.h"

#include "charts/gn-fitting.h"
#include "charts/gpu/gn-card-chart.h"
#include "charts/gpu/gn-memory-chart.h"
#include "charts/scene/gn-scene-private.h"
#include "charts/tree/gn-tree-chart.h"
#include "support/gn-test-open.h"
#include "support/gn-test-scene.h"
#include "views/gn-views.h"

static const char *const examples[] = {
  "amd-workloads", "bigdft-scaling", "gpu-sweep",  "gpu-trace",
  "nvidia-run",    "offload-phases", "power-caps", "timemory-mpi",
};

/* A view, and options that give it another chart. */
static const char *const questions[] = {
  "tree",
  "tree chart=flame",
  "flat",
  "hot-path",
  "diff",
  "diff chart=flame",
  "diff chart=side-by-side",
  "breakdown",
  "breakdown percent=true",
  "breakdown bars=grouped",
  "breakdown bars=totals",
  "breakdown bars=parts",
  "phases",
  "phases quantity=bandwidth",
  "imbalance",
  "imbalance chart=bars",
  "imbalance chart=lines",
  "imbalance pop=true",
  "imbalance routine=forces",
  "work",
  "scaling",
  "scaling quantity=speedup",
  "scaling predict=512",
  "scaling by-routine=true",
  "scaling pop=true",
  "sweep",
  "sweep absolute=true",
  "sweep quantity=energy",
  "sweep multiples=true",
  "sweep all-lines=true",
  "sweep benchmark=stencil",
  "heat-map",
  "heat-map benchmark=stencil absolute=true",
  "optimum",
  "savings",
  "power",
  "energy",
  "activity",
  "activity gaps=true",
  "timeline",
  "timeline search=launch",
  "timeline to=0.4",
  "kernels",
  "kernels dispatches=true",
  "counters",
  "metrics",
  "roofline",
  "limits",
  "memory",
};

static const GnLabel *
label_at (const GnScene *scene, guint index)
{
  return scene->labels->pdata[index];
}

/* Returns: (transfer full): all labels, between spaces, so that wrapped ones are whole again */
static char *
join_labels (const GnScene *scene)
{
  g_autofree char *text = gn_test_scene_text (scene);

  return g_strdelimit (g_steal_pointer (&text), "|", ' ');
}

/* Names that stand in one column, or on end in one row, are those of an axis or of a key. */
static void
check_no_name_twice (const GnScene *scene)
{
  for (guint i = 0; i < scene->labels->len; i++)
    for (guint j = 0; j < i; j++)
      {
        const GnLabel *a = label_at (scene, i), *b = label_at (scene, j);
        const char *text = gn_label_get_text (a);

        if (g_ascii_isalpha (*text) && g_str_equal (text, gn_label_get_text (b)) &&
            a->align != 0.5 && (a->angle == 0 ? a->x == b->x : a->y == b->y))
          g_error ("“%s” labels two things", text);
      }
}

static gboolean
has_axes (GnChart *chart)
{
  return !GN_IS_TREE_CHART (chart) && !GN_IS_CARD_CHART (chart) && !GN_IS_MEMORY_CHART (chart);
}

static gboolean
has_look (const GnTarget *target)
{
  return (target->traits & (GN_HAS_AREA | GN_HAS_LINE | GN_HAS_MARKER)) != 0;
}

static void
check_targets (GnChart *chart, const GnScene *scene)
{
  g_autofree char *text = join_labels (scene);
  GPtrArray *targets = gn_scene_list_targets (scene);
  guint n_axes = 0, n_series = 0;

  for (guint i = 0; i < targets->len; i++)
    n_series += has_look (targets->pdata[i]);
  for (guint i = 0; i < targets->len; i++)
    {
      const GnTarget *target = targets->pdata[i];

      n_axes += target->kind == GN_TARGET_AXIS;
      if (target->kind == GN_TARGET_AXIS && (target->traits & GN_HAS_RANGE) != 0)
        g_assert_nonnull (target->text);
      /* The key of a tree has its largest routines only. */
      if (target->text != NULL &&
          (target->kind != GN_TARGET_SERIES ||
           (has_look (target) && n_series > 1 && !GN_IS_TREE_CHART (chart))))
        gn_assert_contains (text, target->text);
    }
  if (has_axes (chart))
    g_assert_cmpuint (n_axes, >=, 2);
  g_assert_null (strstr (text, " more "));
  g_assert_null (strstr (text, "Too small"));
}

static void
check_scene (GnChart *chart, const GnScene *scene)
{
  gn_test_check_labels (scene);
  check_targets (chart, scene);
  if (has_axes (chart))
    check_no_name_twice (scene);
  for (guint i = 0; i < scene->labels->len; i++)
    g_assert_cmpfloat (pango_units_to_double (pango_font_description_get_size (
                           pango_layout_get_font_description (label_at (scene, i)->layout))),
                       >=, 6);
}

/* A width alone always fits. Where a whole size does not, the size that is asked for must. */
static void
check_size (GnChart *chart, const char *size, gboolean is_gray)
{
  g_autoptr (GnFigure) figure =
      g_object_new (GN_TYPE_FIGURE, "size", size, "grayscale", is_gray, NULL);
  g_autofree char *needed = NULL;
  g_autoptr (GnScene) scene = gn_chart_lay_out_figure (chart, figure, &needed);

  g_test_message ("at %s", size != NULL ? size : "its own size");
  if (needed != NULL)
    {
      g_assert_cmpstr (size, ==, "85x60mm");
      check_size (chart, needed, is_gray);
      return;
    }
  if (size != NULL)
    gn_assert_close (scene->canvas.width, g_ascii_strtod (size, NULL) * 72 / 25.4);
  g_assert_cmpfloat (scene->canvas.height, <=, 240 * 72 / 25.4);
  check_scene (chart, scene);
}

/* Returns: (transfer full) (nullable): NULL if the example has no such chart */
static GnResult *
ask (GnOpened *opened, const char *question, gboolean of_all)
{
  g_auto (GStrv) words = g_strsplit_set (question, " =", -1);
  g_autoptr (GnView) view = gn_views_create (words[0]);
  g_autoptr (GnRunSet) all = gn_run_set_new (opened->runs);
  g_autoptr (GnRunSet) runs = NULL;
  g_autoptr (GnResult) result = NULL;
  const GnRunEntry *usual;

  for (guint i = 0; i < opened->runs->len; i++)
    gn_run_set_pick (all, i, NULL);
  usual = gn_view_find_default_run (view, all);
  if (usual == NULL || (!of_all && opened->runs->len == 1))
    return NULL;
  if (words[1] != NULL)
    g_assert_true (gn_options_parse (GN_OPTIONS (view), words[1], words[2], NULL));
  runs = of_all ? g_object_ref (all) : gn_run_set_narrow (all, usual);
  result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, NULL, NULL);
  return result != NULL && gn_result_get_chart (result) != NULL ? g_steal_pointer (&result) : NULL;
}

static void
test_question (gconstpointer question)
{
  static const char *const sizes[] = { NULL, "85mm", "180mm", "85x60mm", "180x110mm" };
  guint n_charts = 0;

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path =
          g_test_build_filename (G_TEST_DIST, "..", "data", "examples", examples[i / 2], NULL);
      g_autoptr (GnOpened) opened = gn_test_open (NULL, path, NULL);
      g_autoptr (GnResult) result = ask (opened, question, i % 2);
      GnChart *chart = result != NULL ? gn_result_get_chart (result) : NULL;

      if (chart == NULL)
        continue;
      g_test_message ("%s, %s", examples[i / 2], i % 2 ? "all runs" : "one run");
      n_charts++;
      g_assert_false (
          g_regex_match_simple ("\\.(yaml|json|csv)", gn_chart_get_title (chart), 0, 0));
      for (gsize j = 0; j < G_N_ELEMENTS (sizes); j++)
        check_size (chart, sizes[j], FALSE);
      check_size (chart, "85mm", TRUE);
    }
  g_assert_cmpuint (n_charts, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    {
      g_autofree char *path =
          g_strdelimit (g_strconcat ("/figures/", questions[i], NULL), " =", '-');

      g_test_add_data_func (path, questions[i], test_question);
    }
  return g_test_run ();
}
