#include "config.h"

#include "model/gn-run.h"

#include <string.h>

struct _GnRun
{
  GObject parent_instance;

  char *format;
  char *source;
  char *title;
  guint ranks;
  guint threads;
  GStrv hosts;
  guint n_hosts;
  gboolean unfinished;
  GDateTime *date;
  GArray *facts;
  GPtrArray *warnings;
  GPtrArray *parts;
};

G_DEFINE_TYPE (GnRun, gn_run, G_TYPE_OBJECT)

void
gn_fact_clear (gpointer data)
{
  GnFact *fact = data;

  g_free (fact->key);
  g_free (fact->value);
}

static void
gn_run_finalize (GObject *object)
{
  GnRun *self = GN_RUN (object);

  g_free (self->format);
  g_free (self->source);
  g_free (self->title);
  g_strfreev (self->hosts);
  g_clear_pointer (&self->date, g_date_time_unref);
  g_array_unref (self->facts);
  g_ptr_array_unref (self->warnings);
  g_ptr_array_unref (self->parts);

  G_OBJECT_CLASS (gn_run_parent_class)->finalize (object);
}

static void
gn_run_class_init (GnRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_run_finalize;
}

static void
gn_run_init (GnRun *self)
{
  self->facts = g_array_new (FALSE, FALSE, sizeof (GnFact));
  g_array_set_clear_func (self->facts, gn_fact_clear);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->parts = g_ptr_array_new_with_free_func (g_object_unref);
}

GnRun *
gn_run_new (const char *format, const char *source)
{
  GnRun *self = g_object_new (GN_TYPE_RUN, NULL);

  self->format = g_strdup (format);
  self->source = g_strdup (source);
  self->title = g_path_get_basename (source);
  return self;
}

GnRun *
gn_run_new_like (GnRun *other)
{
  GnRun *self = gn_run_new (other->format, other->source);

  gn_run_set_title (self, other->title);
  gn_run_set_parallelism (self, other->ranks, other->threads);
  gn_run_take_hosts (self, g_strdupv (other->hosts));
  self->unfinished = other->unfinished;
  self->date = other->date != NULL ? g_date_time_ref (other->date) : NULL;
  g_array_unref (self->facts);
  self->facts = g_array_ref (other->facts);
  g_ptr_array_unref (self->warnings);
  self->warnings = g_ptr_array_ref (other->warnings);
  return self;
}

void
gn_run_set_title (GnRun *self, const char *title)
{
  g_autofree char *old = self->title;

  self->title = g_strdup (title);
}

void
gn_run_set_parallelism (GnRun *self, guint ranks, guint threads)
{
  self->ranks = ranks;
  self->threads = threads;
}

void
gn_run_take_hosts (GnRun *self, GStrv hosts)
{
  g_strfreev (self->hosts);
  self->hosts = hosts;
  self->n_hosts = hosts != NULL ? g_strv_length (hosts) : 0;
}

void
gn_run_set_unfinished (GnRun *self)
{
  self->unfinished = TRUE;
}

/* In the order of ISO 8601, which reads alike in every language. Returns: (transfer full) */
static char *
format_date (GDateTime *date)
{
  int milliseconds = g_date_time_get_microsecond (date) / 1000;
  g_autofree char *fraction =
      milliseconds > 0 ? g_strdup_printf (".%03d", milliseconds) : g_strdup ("");
  g_autofree char *format =
      g_strconcat ("%F %T", fraction, g_date_time_get_utc_offset (date) != 0 ? " %:z" : "", NULL);

  return g_date_time_format (date, format);
}

void
gn_run_set_date (GnRun *self, GDateTime *date)
{
  GnFact fact;

  if (date == NULL || date == self->date)
    return;
  g_clear_pointer (&self->date, g_date_time_unref);
  self->date = g_date_time_ref (date);

  for (guint i = self->facts->len; i-- > 0;)
    if (g_str_equal (g_array_index (self->facts, GnFact, i).key, "date"))
      g_array_remove_index (self->facts, i);
  /* It comes first, since a long list of facts is shown only in part. */
  fact = (GnFact){ g_strdup ("date"), format_date (date) };
  g_array_prepend_val (self->facts, fact);
}

void
gn_run_advance_date (GnRun *self, GDateTime *date)
{
  if (date != NULL && (self->date == NULL || g_date_time_compare (date, self->date) > 0))
    gn_run_set_date (self, date);
}

void
gn_run_add_fact (GnRun *self, const char *key, const char *value)
{
  GnFact fact = { g_strdup (key), g_strdup (value) };

  g_array_append_val (self->facts, fact);
}

void
gn_run_warn (GnRun *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (self->warnings, g_strdup_vprintf (format, args));
  va_end (args);
}

void
gn_run_take_part (GnRun *self, gpointer part)
{
  g_return_if_fail (GN_IS_PART (part));
  g_return_if_fail (gn_run_get_part (self, G_OBJECT_TYPE (part)) == NULL);

  g_ptr_array_add (self->parts, part);
}

const char *
gn_run_get_format (GnRun *self)
{
  return self->format;
}

const char *
gn_run_get_source (GnRun *self)
{
  return self->source;
}

const char *
gn_run_get_title (GnRun *self)
{
  return self->title;
}

guint
gn_run_get_ranks (GnRun *self)
{
  return self->ranks;
}

guint
gn_run_get_threads (GnRun *self)
{
  return self->threads;
}

guint64
gn_run_get_cores (GnRun *self)
{
  return (guint64) self->ranks * MAX (self->threads, 1);
}

const char *
gn_run_get_host (GnRun *self, guint rank)
{
  return rank < self->n_hosts ? self->hosts[rank] : NULL;
}

gboolean
gn_run_is_complete (GnRun *self)
{
  return !self->unfinished;
}

GDateTime *
gn_run_get_date (GnRun *self)
{
  return self->date;
}

const GnFact *
gn_run_get_facts (GnRun *self, guint *n_facts)
{
  *n_facts = self->facts->len;
  return (gconstpointer) self->facts->data;
}

const char *
gn_run_get_fact (GnRun *self, const char *key)
{
  for (guint i = 0; i < self->facts->len; i++)
    if (strcmp (g_array_index (self->facts, GnFact, i).key, key) == 0)
      return g_array_index (self->facts, GnFact, i).value;
  return NULL;
}

GPtrArray *
gn_run_get_warnings (GnRun *self)
{
  return self->warnings;
}

gpointer
gn_run_get_part (GnRun *self, GType type)
{
  for (guint i = 0; i < self->parts->len; i++)
    if (G_OBJECT_TYPE (g_ptr_array_index (self->parts, i)) == type)
      return g_ptr_array_index (self->parts, i);
  return NULL;
}

char *
gn_run_summarize (GnRun *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->parts->len; i++)
    {
      GnPart *part = g_ptr_array_index (self->parts, i);
      g_autofree char *summary = GN_PART_GET_CLASS (part)->summarize (part);

      g_string_append_printf (text, "%s%s", i > 0 ? "; " : "", summary);
    }
  return g_string_free (text, FALSE);
}
