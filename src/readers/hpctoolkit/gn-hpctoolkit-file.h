/* A file of an HPCToolkit database, version 4: little-endian structures that point to each other
 * by their offsets, between a signature and a footer.
 */

#pragma once

#include <string.h>

#include "readers/gn-reader.h"

/* The header lists sections from here on, each as a size and a pointer. */
#define GN_HPC_SECTION(index) (0x10 + 0x10 * (index) + 8)

typedef struct
{
  guint64 size;  /* without the footer */
  GError *error; /* the first; from then on nothing is read */

  /*< private >*/
  GnSource *source;
  GInputStream *stream;
  guint64 n_read;
  guint n_passes;
} GnHpcFile;

/* Checks the version and both ends of @entry. @kind: "meta" or "prof". @n_passes: how often it
 * will be read through, for the progress. Returns: (transfer full): perhaps with its error set */
GnHpcFile *gn_hpc_file_open (GnJob *job, GnEntry *entry, const char *kind, guint n_passes);
void gn_hpc_file_free (GnHpcFile *self);

/* Sets the error, unless there is one. Returns: FALSE */
gboolean gn_hpc_file_fail (GnHpcFile *self, guint64 offset, const char *cause);

/* Fails unless @count items of @stride bytes lie at @offset. */
gboolean gn_hpc_file_check (GnHpcFile *self, guint64 offset, guint64 count, guint stride);

/* Replaces the contents of @bytes with those items. */
gboolean gn_hpc_file_read (GnHpcFile *self, guint64 offset, guint64 count, guint stride,
                           GString *bytes);

/* Returns: the number of @size bytes, at most 8, at @bytes */
static inline guint64
gn_hpc_decode (const char *bytes, guint size)
{
  guint64 bits = 0;

  memcpy (&bits, bytes, size);
  return GUINT64_FROM_LE (bits);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnHpcFile, gn_hpc_file_free)
