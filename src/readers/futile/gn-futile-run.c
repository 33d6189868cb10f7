#include "config.h"

#include "readers/futile/gn-futile-run.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-date.h"
#include "io/parsers/gn-number.h"

/* A fault that repeats on every line is told only so often. */
#define MAX_WARNINGS 20

GnFutileRun *
gn_futile_run_new (GnJob *job)
{
  GnFutileRun *self = g_new0 (GnFutileRun, 1);

  self->job = job;
  self->run = gn_run_new (job->reader->id, job->source);
  self->hosts = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
gn_futile_run_free (GnFutileRun *self)
{
  g_clear_object (&self->breakdown);
  g_clear_pointer (&self->tree, gn_tree_builder_free);
  g_clear_pointer (&self->hosts, g_ptr_array_unref);
  g_object_unref (self->run);
  g_free (self->title);
  g_free (self->date);
  g_free (self);
}

void
gn_futile_run_warn (GnFutileRun *self, const GnYamlNode *where, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  if (gn_run_get_warnings (self->run)->len < MAX_WARNINGS)
    gn_run_warn_at (self->run, self->job->source, where->line, "%s", cause);
}

double
gn_futile_read_number (GnFutileRun *self, const GnYamlNode *node)
{
  double value;

  if (node == NULL || node->kind == GN_YAML_NULL || node->text[0] == '~')
    return NAN;
  if (gn_parse_double (node->text, strlen (node->text), &value))
    return isfinite (value) ? value : NAN;
  gn_futile_run_warn (self, node, _ ("Expected a number, found “%s”"), node->text);
  return NAN;
}

static guint
read_count (GnFutileRun *self, const GnYamlNode *node)
{
  guint64 count;

  if (gn_parse_uint64 (node->text, strlen (node->text), &count) && count <= GN_MAX_RANKS)
    return count;
  gn_futile_run_warn (self, node, _ ("“%s” is not a possible number of ranks or threads"),
                      node->text);
  return 0;
}

static void
read_hosts (GnFutileRun *self, const GnYamlNode *list)
{
  g_ptr_array_set_size (self->hosts, 0);
  for (const GnYamlNode *host = gn_yaml_first (list, GN_YAML_SEQUENCE); host != NULL;
       host = host->next)
    g_ptr_array_add (self->hosts, g_strdup (host->text));
}

static void
read_parallelism (GnFutileRun *self, const GnYamlNode *section)
{
  for (const GnYamlNode *member = gn_yaml_first (section, GN_YAML_MAPPING); member != NULL;
       member = member->next)
    if (gn_yaml_key_is (member, "MPI tasks") || gn_yaml_key_is (member, "MPI_tasks") ||
        gn_yaml_key_is (member, "MPI procs"))
      self->ranks = read_count (self, member);
    else if (gn_yaml_key_is (member, "OMP threads") || gn_yaml_key_is (member, "OMP thrds"))
      self->threads = read_count (self, member);
    else if (gn_yaml_key_is (member, "Hostnames"))
      read_hosts (self, member);
}

static void
read_summary (GnFutileRun *self, const GnYamlNode *section, const GnFutileStyle *style)
{
  const GnYamlNode *parallelism = gn_yaml_find (section, "CPU Parallelism");

  gn_futile_read_summary (self, section);
  read_parallelism (self, parallelism);
  self->is_oldest_layout = parallelism != NULL;
  if (gn_yaml_find (section, "Hostnames") != NULL)
    read_hosts (self, gn_yaml_find (section, "Hostnames"));
  /* Without an indent, this may be a version in which nothing follows the summary. */
  self->has_end |= !style->is_indented && gn_yaml_find (section, "Total") != NULL;
}

static void
keep_text (char **field, const GnYamlNode *node)
{
  g_free (*field);
  *field = node->text[0] != '\0' ? g_strdup (node->text) : NULL;
}

void
gn_futile_run_add_section (GnFutileRun *self, const GnYamlNode *section, const GnFutileStyle *style)
{
  self->ends_with_tree = gn_yaml_key_is (section, GN_FUTILE_TREE_KEY);
  if (gn_yaml_find (section, "Classes") != NULL)
    gn_futile_read_counter (self, section, style);
  else if (gn_yaml_key_is (section, "SUMMARY"))
    read_summary (self, section, style);
  else if (self->ends_with_tree)
    gn_futile_read_tree (self, section);
  else if (gn_yaml_key_is (section, "CPU parallelism"))
    read_parallelism (self, section);
  else if (gn_yaml_key_is (section, "Hostnames"))
    read_hosts (self, section);
  else if (gn_yaml_key_is (section, "Run name"))
    keep_text (&self->title, section);
  else if (gn_yaml_key_is (section, "Report timestamp"))
    keep_text (&self->date, section);
  else
    return;
  self->has_content = TRUE;
}

void
gn_futile_run_lose_section (GnFutileRun *self, const GError *error, gboolean was_data)
{
  if (gn_run_get_warnings (self->run)->len < MAX_WARNINGS)
    /* Translators: %s is a message about a file */
    gn_run_warn (self->run, _ ("%s; this section was left out"), error->message);
  self->has_content |= was_data;
  self->has_lost_timings |= was_data;
}

static char *
make_title (GnFutileRun *self)
{
  if (self->title != NULL)
    return g_strdup (self->title);
  if (self->ranks == 0)
    return g_strdup (_ ("Unknown"));
  if (self->threads == 0)
    return g_strdup_printf ("%u", self->ranks);
  return g_strdup_printf ("%u-%u", self->ranks, self->threads);
}

static void
move_parts (GnFutileRun *self, GnRun *run)
{
  GnCallTree *tree = self->tree != NULL ? gn_tree_builder_finish (self->tree) : NULL;
  g_autoptr (GError) error = NULL;

  if (self->tree != NULL && !gn_limited_builder_check (self->tree, self->job->source, &error))
    gn_futile_run_lose_section (self, error, TRUE);
  if (tree != NULL)
    gn_run_take_part (run, tree);
  if (self->breakdown != NULL)
    {
      gn_futile_finish_breakdown (self);
      gn_run_take_part (run, g_steal_pointer (&self->breakdown));
    }
  if (self->hosts->len > 0)
    {
      g_ptr_array_add (self->hosts, NULL);
      gn_run_take_hosts (run, (GStrv) g_ptr_array_free (g_steal_pointer (&self->hosts), FALSE));
    }
}

void
gn_futile_run_finish (GnFutileRun *self)
{
  g_autofree char *title = make_title (self);
  g_autoptr (GDateTime) date = gn_parse_date (self->date);
  GnRun *run = self->run;

  if (!self->has_content)
    return;

  g_ptr_array_add (self->job->runs, g_object_ref (run));
  gn_run_set_title (run, title);
  gn_run_set_parallelism (run, self->ranks, self->threads);
  if (self->has_lost_timings)
    gn_run_set_unfinished (run);
  move_parts (self, run);
  if (self->date != NULL)
    gn_run_set_date (run, date);
  else if (!self->has_end && self->ranks > 0)
    gn_run_warn_at (run, self->job->source, 0,
                    _ ("The run has no timestamp, so its last lines may be missing"));
  else if (!self->has_end)
    {
      gn_run_set_unfinished (run);
      gn_run_warn_at (run, self->job->source, 0, "%s",
                      self->ends_with_tree
                          ? _ ("The run is unfinished, and its tree may lack routines")
                          : _ ("The run is unfinished: it was stopped, or is still going"));
    }
}
