#include "config.h"

#include "views/balance/gn-worker-names.h"

#include <glib/gi18n.h>

static gboolean
names_ranks (const GnWorkers *self)
{
  return self->over == GN_OVER_RANKS || self->n_ranks > 1;
}

const char *
gn_workers_get_title (const GnWorkers *self)
{
  if (self->over == GN_OVER_RANKS)
    return _ ("Rank");
  return names_ranks (self) ? _ ("Rank.thread") : _ ("Thread");
}

static guint32
number_of (const GnWorkers *self, const GnWorker *worker)
{
  return names_ranks (self) || worker->thread == GN_NONE ? worker->rank : worker->thread;
}

char *
gn_workers_dup_name (const GnWorkers *self, guint32 worker)
{
  const GnWorker *about = &self->items[worker];
  GString *name = g_string_new (NULL);

  g_string_printf (name, "%u", number_of (self, about));
  if (names_ranks (self) && about->thread != GN_NONE)
    g_string_append_printf (name, ".%u", about->thread);
  if (about->n_merged > 1)
    g_string_append_printf (name, " (+%u)", about->n_merged - 1);
  return g_string_free (name, FALSE);
}

GStrv
gn_workers_dup_names (const GnWorkers *self)
{
  g_auto (GStrv) names = g_new0 (char *, (gsize) self->n_items + 1);
  gboolean count_up = TRUE;

  for (guint32 i = 0; i < self->n_items; i++)
    {
      guint64 number;

      names[i] = gn_workers_dup_name (self, i);
      count_up &= g_ascii_string_to_unsigned (names[i], 10, i, i, &number, NULL);
    }
  return count_up ? NULL : g_steal_pointer (&names);
}

char *
gn_workers_dup_full_name (const GnWorkers *self, guint32 worker, GnRun *run)
{
  const GnWorker *about = &self->items[worker];
  const char *host = gn_run_get_host (run, about->rank);
  g_autofree char *name = NULL;

  if (about->thread == GN_NONE)
    name = g_strdup_printf (_ ("Rank %u"), about->rank);
  else if (names_ranks (self))
    name = g_strdup_printf (_ ("Thread %u of rank %u"), about->thread, about->rank);
  else
    name = g_strdup_printf (_ ("Thread %u"), about->thread);
  /* Translators: a rank or a thread, and the name of the machine that it ran on */
  return host != NULL ? g_strdup_printf (_ ("%s on %s"), name, host) : g_steal_pointer (&name);
}
