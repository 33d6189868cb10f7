/* Between the judging of work, and the files that measure it in a call tree or a stage. */

#pragma once

#include "analysis/balance/gn-work.h"

typedef struct
{
  guint32 name;
  double value; /* above 0 */
} GnNamedWork;

typedef struct
{
  gconstpointer data;
  guint32 n_names;
  const char *(*get_name) (gconstpointer data, guint32 name);
  /* Appends to @work (element-type GnNamedWork) that of @worker. A name may occur twice. */
  void (*list) (gconstpointer data, guint32 worker, GArray *work);
} GnWorkSource;

/* @workers: (transfer full). The caller sets the work and waiting of each, and then has it judged.
 */
GnWork *gn_work_new (GnWorkers workers, const char *unit, guint digits);
void gn_work_judge (GnWork *self, const GnWorkSource *source);
