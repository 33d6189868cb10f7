/* Puts together the passes of a workload, each of which ran the program again for other counters.
 * Dispatch ids can differ between passes, since streams and processes race. So the n-th launch of
 * a kernel with some launch sizes is the same dispatch in every pass.
 */

#pragma once

#include "model/gpu/gn-workload.h"

/* Those of the grid, the workgroup and the LDS. */
#define GN_N_LAUNCH_SIZES 3

/* Among which dispatches the counters took turns, if a single pass measured them all. */
typedef enum
{
  GN_TURNS_NONE,
  GN_TURNS_BY_KERNEL,
  GN_TURNS_BY_LAUNCH_SIZES,
} GnCounterTurns;

typedef struct _GnPassJoin GnPassJoin;
typedef struct _GnJoinedDispatch GnJoinedDispatch;

GnPassJoin *gn_pass_join_new (void);
void gn_pass_join_free (GnPassJoin *self);

void gn_pass_join_begin_pass (GnPassJoin *self);
/* Takes the next launch of the pass. @launch: its duration is not used; the rest counts if no
 * earlier pass had it. @sizes: NaN where unknown. Returns: (transfer none) */
GnJoinedDispatch *gn_pass_join_match (GnPassJoin *self, const GnDispatch *launch,
                                      const double sizes[GN_N_LAUNCH_SIZES]);
/* A dispatch's duration is the median of those added. */
void gn_joined_dispatch_add_duration (GnJoinedDispatch *self, double nanoseconds);

guint gn_pass_join_ensure_column (GnPassJoin *self, const char *name);
/* Replaces an earlier value, unless @value is NaN. Fails if the table would be nearly empty.
 * @file, @line: for the message */
gboolean gn_pass_join_set (GnPassJoin *self, GnJoinedDispatch *dispatch, guint column, double value,
                           const char *file, guint64 line, GError **error);

/* Says that the GPUs go by their place among all processors, and are to be numbered from 0. */
void gn_pass_join_renumber_gpus (GnPassJoin *self);
gboolean gn_pass_join_is_empty (GnPassJoin *self);

/* Adds the dispatches to @kernels, in the order of their ids. @n_incomplete: (out): how many of
 * them lack a counter. Returns: (transfer full): their counters, as a pass called @name */
GnCounterPass *gn_pass_join_finish (GnPassJoin *self, const char *name, GnCounterTurns turns,
                                    GnKernels *kernels, guint *n_incomplete);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPassJoin, gn_pass_join_free)
