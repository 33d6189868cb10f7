#include "config.h"

#include "views/gn-finding.h"

#include <glib/gi18n.h>

#include "analysis/balance/gn-waiting.h"
#include "model/gn-format.h"

#define MAX_NAME_CHARS 60

static void
finding_free (gpointer data)
{
  GnFinding *self = data;

  g_free (self->text);
  g_free (self->subject);
  g_free (self->unit);
  g_clear_object (&self->evidence);
  g_object_unref (self->view);
  g_free (self);
}

GnFindings *
gn_findings_new (void)
{
  GnFindings *self = g_new0 (GnFindings, 1);

  self->items = g_ptr_array_new_with_free_func (finding_free);
  self->results = g_ptr_array_new_with_free_func (g_object_unref);
  self->words = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
gn_findings_free (GnFindings *self)
{
  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->results);
  g_ptr_array_unref (self->words);
  g_free (self);
}

GnFinding *
gn_findings_add (GnFindings *self, const char *id, const char *title, const char *format, ...)
{
  GnFinding *finding = g_new (GnFinding, 1);
  va_list args;

  va_start (args, format);
  *finding = (GnFinding){
    .id = id,
    .title = title,
    .text = g_strdup_vprintf (format, args),
    .is_across_runs = self->is_across_runs,
    .value = NAN,
    .view = gn_options_copy (self->view),
    .run = self->run,
  };
  va_end (args);
  g_ptr_array_add (self->items, finding);
  return finding;
}

void
gn_finding_append (GnFinding *self, const char *format, ...)
{
  g_autofree char *before = self->text;
  g_autofree char *sentence = NULL;
  va_list args;

  va_start (args, format);
  sentence = g_strdup_vprintf (format, args);
  va_end (args);
  self->text = g_strjoin (" ", before, sentence, NULL);
}

void
gn_finding_note_waiting (GnFinding *self, const char *routine)
{
  if (gn_name_is_waiting (routine))
    gn_finding_append (
        self, _ ("That counts as waiting, as all time in MPI calls, barriers and locks does."));
}

void
gn_finding_set_result (GnFinding *self, const char *subject, double value, const char *unit)
{
  g_return_if_fail (self->subject == NULL && self->unit == NULL);

  self->subject = g_strdup (subject);
  self->value = value;
  self->unit = g_strdup (unit);
}

gpointer
gn_finding_take_view (GnFinding *self, gpointer view)
{
  g_object_unref (self->view);
  self->view = view;
  return view;
}

const char *
gn_findings_keep (GnFindings *self, char *text)
{
  g_ptr_array_add (self->words, text);
  return text;
}

const char *
gn_findings_name (GnFindings *self, const char *name)
{
  return gn_findings_keep (self, gn_text_shorten (name, MAX_NAME_CHARS));
}

const char *
gn_findings_amount (GnFindings *self, double value, const char *unit, guint digits)
{
  return gn_findings_keep (self, gn_format_quantity (value, unit, digits));
}

const char *
gn_findings_percent (GnFindings *self, double percent)
{
  return gn_findings_keep (self, gn_format_percent (percent));
}

void
gn_say (GString *text, const char *format, ...)
{
  va_list args;

  if (text->len > 0)
    g_string_append_c (text, ' ');
  va_start (args, format);
  g_string_append_vprintf (text, format, args);
  va_end (args);
}
