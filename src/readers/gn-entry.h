/* A file or folder that the opener was given, or came across in a search. */

#pragma once

#include "io/gn-source.h"

typedef struct _GnReader GnReader;
typedef struct _GnJob GnJob;
typedef struct _GnEntry GnEntry;

typedef enum
{
  GN_ENTRY_UNSEEN,     /* a file not yet looked into, or a folder */
  GN_ENTRY_PROFILE,    /* of @reader's format */
  GN_ENTRY_COMPANION,  /* belongs with profiles, but has nothing to add to them */
  GN_ENTRY_FOREIGN,    /* of no known format */
  GN_ENTRY_UNSUITABLE, /* empty, a pipe or a device, or a folder that is not searched */
  GN_ENTRY_UNREADABLE,
} GnEntryState;

struct _GnEntry
{
  GFile *file;
  char *name;           /* for messages: the path as a user would type it */
  const char *basename; /* the end of @name */
  guint64 size;
  GnEncoding *encoding;
  GCancellable *cancellable;
  gboolean is_input;   /* named by the user, not found */
  GPtrArray *children; /* GnEntry, in natural order; NULL unless it is a folder */

  GnEntryState state;
  const GnReader *reader;
  char *hint;       /* (nullable): what the reader noted while sniffing */
  char *problem;    /* (nullable): a whole message on why it is no profile */
  gsize title_size; /* the bytes that stand above its contents, and are to be passed over */
  GnJob *job;       /* (nullable): the job that has claimed it */
};

/* Makes the entry of an input and, for a folder, of everything a few levels below it. Never
 * fails: the entries tell what went wrong. @encoding and @cancellable must outlive them. */
GnEntry *gn_entry_new_for_input (GFile *file, GnEncoding *encoding, GCancellable *cancellable);
void gn_entry_free (GnEntry *self);

/* Returns: (transfer container) (element-type GnEntry): @self and all below it, parents first */
GPtrArray *gn_entry_flatten (GnEntry *self);

/* Returns: (transfer full): its contents, decoded and without the title */
GnSource *gn_entry_open (GnEntry *self);

/* Records that @self is not going to be read, and why. */
void gn_entry_set_aside (GnEntry *self, GnEntryState state, const char *cause);
/* Likewise for an @error that names the file. */
void gn_entry_set_unreadable (GnEntry *self, const GError *error);
/* Says that its name is that of a profile, so that if it is empty or unknown, that is worth a
 * warning. */
void gn_entry_expect_profile (GnEntry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnEntry, gn_entry_free)
