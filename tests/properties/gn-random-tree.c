#include "config.h"

#include "properties/gn-random-tree.h"

#include "model/tree/gn-tree-builder.h"

static const char *const names[] = {
  "main",
  "solve",
  "fft",
  "MPI_Wait",
  "std::vector<int>::at",
  "a \"quoted\" name",
  "Schrödinger",
  "%s%n",
  "=1+1",
  "back\\slash",
  "read 2",
};

static gboolean
has_child (GnRandomTree *self, guint parent, const char *name)
{
  for (guint i = 0; i < self->n_rows; i++)
    if (self->rows[i].parent == parent && self->rows[i].name == name)
      return TRUE;
  return FALSE;
}

static void
try_to_add_row (GnRandomTree *self, GRand *random)
{
  /* Favouring the latest rows makes the tree deep as well as wide. */
  guint low = g_rand_boolean (random) ? 0 : self->n_rows - MIN (self->n_rows, 3);
  gboolean is_root = self->n_rows == 0 || g_rand_int_range (random, 0, 40) == 0;
  guint parent = is_root ? GN_NONE : (guint) g_rand_int_range (random, low, self->n_rows);
  const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
  GnRandomRow *row = &self->rows[self->n_rows];

  if (has_child (self, parent, name))
    return;

  *row = (GnRandomRow){ parent, name };
  row->path = is_root ? g_strdup (name) : g_strconcat (self->rows[parent].path, ";", name, NULL);
  for (guint rank = 0; rank < self->n_ranks; rank++)
    for (guint thread = 0; thread < self->n_threads; thread++)
      {
        gboolean is_called = is_root || (!isnan (self->rows[parent].self[rank][thread]) &&
                                         (rank + thread == 0 || g_rand_double (random) > 0.1));

        row->self[rank][thread] = is_called ? pow (10, g_rand_double_range (random, -2, 2)) : NAN;
      }
  self->n_rows++;
}

static GnCallTree *
build (GnRandomTree *self, GnGiven given)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  guint metric =
      gn_tree_builder_metric (builder, &(GnMetricInfo){ "time", NULL, "s", .given = given });
  g_autofree guint32 *nodes = g_new (guint32, self->n_rows);

  for (guint i = 0; i < self->n_rows; i++)
    {
      const GnRandomRow *row = &self->rows[i];

      nodes[i] =
          gn_tree_builder_child (builder, row->parent != GN_NONE ? nodes[row->parent] : GN_TREE_TOP,
                                 gn_tree_builder_intern (builder, row->name, -1));
      for (guint32 rank = 0; rank < self->n_ranks; rank++)
        for (guint32 thread = 0; thread < self->n_threads; thread++)
          {
            GnSelection here = { 0, rank, thread };
            GnSample sample = {
              gn_tree_builder_location (builder, rank, &thread, 1),
              nodes[i],
              given != GN_GIVEN_EXCLUSIVE ? gn_random_tree_get_total (self, i, &here) : NAN,
              given != GN_GIVEN_INCLUSIVE ? row->self[rank][thread] : NAN,
              1,
            };

            if (!isnan (row->self[rank][thread]))
              gn_tree_builder_add (builder, metric, &sample, NULL);
          }
    }
  return gn_tree_builder_finish (builder);
}

GnRandomTree *
gn_random_tree_new (guint32 seed)
{
  static const GnGiven givens[] = { GN_GIVEN_BOTH, GN_GIVEN_EXCLUSIVE, GN_GIVEN_INCLUSIVE };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GnRandomTree *self = g_new0 (GnRandomTree, 1);
  guint n_attempts = seed == 0 ? 1 : g_rand_int_range (random, 2, 120);

  g_test_message ("Seed %u", seed);
  self->rows = g_new (GnRandomRow, n_attempts);
  self->n_ranks = g_rand_int_range (random, 1, GN_RANDOM_RANKS + 1);
  self->n_threads = g_rand_int_range (random, 1, GN_RANDOM_THREADS + 1);
  for (guint i = 0; i < n_attempts; i++)
    try_to_add_row (self, random);
  self->tree = build (self, givens[seed % G_N_ELEMENTS (givens)]);
  return self;
}

void
gn_random_tree_free (GnRandomTree *self)
{
  for (guint i = 0; i < self->n_rows; i++)
    g_free (self->rows[i].path);
  g_free (self->rows);
  g_object_unref (self->tree);
  g_free (self);
}

double
gn_random_tree_get_self (GnRandomTree *self, guint row, const GnSelection *selection)
{
  double sum = 0;

  for (guint rank = 0; rank < self->n_ranks; rank++)
    for (guint thread = 0; thread < self->n_threads; thread++)
      if ((selection->rank == GN_NONE || selection->rank == rank) &&
          (selection->thread == GN_NONE || selection->thread == thread) &&
          !isnan (self->rows[row].self[rank][thread]))
        sum += self->rows[row].self[rank][thread];
  return selection->rank == GN_NONE && selection->reduce == GN_REDUCE_MEAN ? sum / self->n_ranks
                                                                           : sum;
}

double
gn_random_tree_get_total (GnRandomTree *self, guint row, const GnSelection *selection)
{
  double sum = 0;

  for (guint i = 0; i < self->n_rows; i++)
    {
      guint above = i;

      while (above != row && above != GN_NONE)
        above = self->rows[above].parent;
      if (above == row)
        sum += gn_random_tree_get_self (self, i, selection);
    }
  return sum;
}
