#include "config.h"

#include "readers/hpctoolkit/gn-hpctoolkit-file.h"

#include <glib/gi18n.h>

#include "io/gn-file.h"
#include "io/gn-input-error.h"

#define HEADER_SIZE 0x10
#define MAJOR_VERSION_AT 0x0e
#define MAJOR_VERSION 4
#define FOOTER_SIZE 8

static const char *
get_name (GnHpcFile *self)
{
  return gn_source_get_name (self->source);
}

static void
fail_as_cut (GnHpcFile *self)
{
  gn_input_fail (&self->error, GN_INPUT_ERROR_CUT, get_name (self), 0, _ ("The file is cut short"));
}

static void
check_ends (GnHpcFile *self, const char *kind)
{
  g_autofree char *signature = g_strconcat (GN_HPCTOOLKIT_SIGNATURE, kind, NULL);
  g_autofree char *footer = g_strconcat ("_", kind, ".db", NULL);
  g_autoptr (GString) bytes = g_string_new (NULL);

  if (self->size < HEADER_SIZE + FOOTER_SIZE)
    fail_as_cut (self);
  if (!gn_hpc_file_read (self, 0, 1, HEADER_SIZE, bytes))
    return;
  if (!g_str_has_prefix (bytes->str, signature))
    gn_hpc_file_fail (self, 0, _ ("The signature is wrong"));
  else if (bytes->str[MAJOR_VERSION_AT] != MAJOR_VERSION)
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, get_name (self), 0,
                   _ ("The database has version %d of HPCToolkit’s format, but only %d is read"),
                   (guchar) bytes->str[MAJOR_VERSION_AT], MAJOR_VERSION);
  else if (gn_hpc_file_read (self, self->size - FOOTER_SIZE, 1, FOOTER_SIZE, bytes) &&
           !g_str_equal (bytes->str, footer))
    fail_as_cut (self);
  self->size -= FOOTER_SIZE;
}

GnHpcFile *
gn_hpc_file_open (GnJob *job, GnEntry *entry, const char *kind, guint n_passes)
{
  GnHpcFile *self = g_new0 (GnHpcFile, 1);

  self->source = gn_job_open (job, entry);
  self->n_passes = n_passes;
  self->stream = gn_source_open_seekable (self->source, &self->size, &self->error);
  if (self->stream != NULL)
    check_ends (self, kind);
  return self;
}

void
gn_hpc_file_free (GnHpcFile *self)
{
  g_clear_object (&self->stream);
  gn_source_free (self->source);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
gn_hpc_file_fail (GnHpcFile *self, guint64 offset, const char *cause)
{
  return self->error == NULL &&
         gn_input_fail_at_byte (&self->error, get_name (self), offset, cause);
}

gboolean
gn_hpc_file_check (GnHpcFile *self, guint64 offset, guint64 count, guint stride)
{
  if (count > 0 && (offset > self->size || count > (self->size - offset) / stride))
    gn_hpc_file_fail (self, offset, _ ("A pointer or a size leads outside the file"));
  return self->error == NULL;
}

gboolean
gn_hpc_file_read (GnHpcFile *self, guint64 offset, guint64 count, guint stride, GString *bytes)
{
  GCancellable *cancellable = gn_source_get_cancellable (self->source);
  gsize n_read;

  if (!gn_hpc_file_check (self, offset, count, stride))
    return FALSE;
  g_string_set_size (bytes, count * stride);
  if (count == 0)
    return TRUE;
  if (!g_seekable_seek (G_SEEKABLE (self->stream), (goffset) offset, G_SEEK_SET, cancellable,
                        &self->error) ||
      !g_input_stream_read_all (self->stream, bytes->str, bytes->len, &n_read, cancellable,
                                &self->error))
    gn_file_error_set_name (&self->error, get_name (self));
  else if (n_read < bytes->len)
    fail_as_cut (self);
  self->n_read += bytes->len;
  gn_source_report_progress (self->source, MIN (self->n_read / self->n_passes, self->size));
  return self->error == NULL;
}
