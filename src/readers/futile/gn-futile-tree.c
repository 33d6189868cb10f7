/* Futile's tree of routines, which is that of rank 0. */

#include "config.h"

#include "readers/futile/gn-futile-run.h"

#include <glib/gi18n.h>
#include <math.h>

/* A routine declares this work itself, so its callers' share is the sum over their subtree. */
static const GnMetricInfo work_metrics[] = {
  { "Flops", N_ ("Floating-point operations"), "", .given = GN_GIVEN_EXCLUSIVE },
  { "ReadB", N_ ("Bytes read"), "B", .given = GN_GIVEN_EXCLUSIVE },
  { "WriteB", N_ ("Bytes written"), "B", .given = GN_GIVEN_EXCLUSIVE },
};

/* The items of one list that are still to be read. */
typedef struct
{
  const GnYamlNode *item;
  guint32 parent;
} Level;

static void
read_work (GnFutileRun *self, const GnYamlNode *work, GnSample sample)
{
  for (gsize i = 0; i < G_N_ELEMENTS (work_metrics); i++)
    {
      GnMetricInfo info = work_metrics[i];

      sample.inclusive = sample.calls = NAN;
      sample.exclusive = gn_futile_read_number (self, gn_yaml_find (work, info.name));
      if (isnan (sample.exclusive) || !gn_load_options_want_metric (self->job->options, info.name))
        continue;
      info.description = _ (info.description);
      gn_tree_builder_add (self->tree, gn_tree_builder_metric (self->tree, &info), &sample, NULL);
    }
}

/* @routine: "name: [seconds, calls, share, work]". Returns: its node */
static guint32
read_routine (GnFutileRun *self, const GnYamlNode *routine, GnSample sample, guint32 parent,
              guint metric)
{
  const GnYamlNode *fields[4] = { gn_yaml_first (routine, GN_YAML_SEQUENCE) };

  for (gsize i = 1; i < G_N_ELEMENTS (fields) && fields[i - 1] != NULL; i++)
    fields[i] = fields[i - 1]->next;
  if (fields[1] == NULL)
    gn_futile_run_warn (self, routine, _ ("Expected the seconds and calls of “%s”"), routine->key);

  sample.node = gn_tree_builder_child (self->tree, parent,
                                       gn_tree_builder_intern (self->tree, routine->key, -1));
  sample.inclusive = gn_futile_read_number (self, fields[0]);
  sample.calls = gn_futile_read_number (self, fields[1]);
  gn_tree_builder_add (self->tree, metric, &sample, NULL);

  if (fields[2] != NULL && g_str_has_suffix (fields[2]->text, "*"))
    gn_tree_builder_set_running (self->tree, sample.node);
  if (fields[3] != NULL)
    read_work (self, fields[3], sample);
  return sample.node;
}

/* Returns: (nullable): the member of @item that holds timings; the other goes to @callees */
static const GnYamlNode *
split_item (const GnYamlNode *item, const GnYamlNode **callees)
{
  const GnYamlNode *routine = NULL;

  for (const GnYamlNode *member = gn_yaml_first (item, GN_YAML_MAPPING); member != NULL;
       member = member->next)
    if (gn_yaml_key_is (member, "Subroutines") &&
        (member->first == NULL || member->first->kind == GN_YAML_MAPPING))
      *callees = member;
    else if (routine == NULL)
      routine = member;
  return routine;
}

void
gn_futile_read_tree (GnFutileRun *self, const GnYamlNode *section)
{
  GnMetricInfo time = { "time", _ ("Wall-clock time"), "s", 3,
                        .given = GN_GIVEN_ROUNDED_INCLUSIVE };
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));
  Level roots = { gn_yaml_first (section, GN_YAML_SEQUENCE), GN_TREE_TOP };
  GnSample sample = { .exclusive = NAN };
  guint metric;

  if (self->tree == NULL)
    self->tree = gn_limited_builder_new ();
  metric = gn_tree_builder_metric (self->tree, &time);
  sample.location = gn_tree_builder_location (self->tree, 0, NULL, 0);

  g_array_append_val (levels, roots);
  while (levels->len > 0)
    {
      Level *level = &g_array_index (levels, Level, levels->len - 1);
      const GnYamlNode *item = level->item, *routine, *callees = NULL;

      if (item == NULL)
        {
          g_array_set_size (levels, levels->len - 1);
          continue;
        }
      level->item = item->next;
      routine = split_item (item, &callees);
      if (routine != NULL)
        {
          Level below = { gn_yaml_first (callees, GN_YAML_SEQUENCE),
                          read_routine (self, routine, sample, level->parent, metric) };

          g_array_append_val (levels, below);
        }
      else
        gn_futile_run_warn (self, item, _ ("Expected a routine with its timings"));
    }
}
