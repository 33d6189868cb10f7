/* A seeded call tree, kept as plain rows beside the real one. Expectations are added up from the
 * rows by brute force, and so owe nothing to the code under test.
 */

#pragma once

#include "model/tree/gn-tree-values.h"

#define GN_RANDOM_RANKS 4
#define GN_RANDOM_THREADS 2

typedef struct
{
  guint parent; /* an earlier row, or GN_NONE */
  const char *name;
  char *path;
  double self[GN_RANDOM_RANKS][GN_RANDOM_THREADS]; /* NaN where it was never called */
} GnRandomRow;

typedef struct
{
  GnRandomRow *rows;
  guint n_rows, n_ranks, n_threads;
  GnCallTree *tree;
} GnRandomTree;

/* Few names, so that there is recursion; several roots; ranks and threads that lack branches. */
GnRandomTree *gn_random_tree_new (guint32 seed);
void gn_random_tree_free (GnRandomTree *self);

double gn_random_tree_get_self (GnRandomTree *self, guint row, const GnSelection *selection);
/* @row: GN_NONE for the whole tree */
double gn_random_tree_get_total (GnRandomTree *self, guint row, const GnSelection *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRandomTree, gn_random_tree_free)
