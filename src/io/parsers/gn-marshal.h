/* A pull parser for as much of Python's marshal format as profiles use: dictionaries, short tuples,
 * numbers and strings, from Python 2.5 on. Nothing in a file is run.
 */

#pragma once

#include "io/gn-source.h"

/* A tuple of no more members, all of them numbers or strings, is read in one piece. */
#define GN_MARSHAL_MAX_MEMBERS 4

typedef enum
{
  GN_MARSHAL_FAILED,
  GN_MARSHAL_SCALAR,     /* in the first member */
  GN_MARSHAL_TUPLE,      /* with its members */
  GN_MARSHAL_LONG_TUPLE, /* its members are the next objects */
  GN_MARSHAL_DICT,       /* its keys and values are the next objects, up to a GN_MARSHAL_END */
  GN_MARSHAL_END,
} GnMarshalKind;

typedef struct
{
  const char *text; /* (nullable): the parser's, in no sure encoding; NULL for a number */
  double number;    /* NaN for a string */
} GnMarshalScalar;

typedef struct
{
  GnMarshalKind kind;
  guint32 n_members;
  GnMarshalScalar members[GN_MARSHAL_MAX_MEMBERS];
} GnMarshalObject;

typedef struct _GnMarshal GnMarshal;

/* The format has no signature. Returns: whether @head starts a dictionary whose first key is a
 * tuple of three */
gboolean gn_marshal_starts_like_profile (const char *head, gsize length);

/* Starts from the beginning of @source, which must outlive the parser. */
GnMarshal *gn_marshal_new (GnSource *source);
void gn_marshal_free (GnMarshal *self);

/* After a failure, every object is GN_MARSHAL_FAILED. */
GnMarshalObject gn_marshal_next (GnMarshal *self);

/* Fails at the present byte, unless it has failed already. */
void gn_marshal_fail (GnMarshal *self, const char *cause);

/* Returns: FALSE if reading has failed, or more data follows */
gboolean gn_marshal_finish (GnMarshal *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnMarshal, gn_marshal_free)
