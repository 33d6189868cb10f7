/* A streaming JSON parser that the caller pulls values from:
 *
 *   gn_json_enter_object (json);
 *   while (gn_json_next_member (json))
 *     if (gn_json_key_is (json, "time"))
 *       time = gn_json_read_double (json);
 *
 * A value that is not read is skipped, which checks only its strings and brackets. After the first
 * failure every call does nothing and every loop ends, so one gn_json_check() at the end is enough.
 * The bare words NaN, Infinity and -Infinity are numbers.
 */

#pragma once

#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-buffer.h"

typedef enum
{
  GN_JSON_NONE, /* after a failure */
  GN_JSON_OBJECT,
  GN_JSON_ARRAY,
  GN_JSON_STRING,
  GN_JSON_NUMBER,
  GN_JSON_BOOLEAN,
  GN_JSON_NULL,
} GnJsonType;

typedef enum
{
  GN_JSON_AT_VALUE,
  GN_JSON_AFTER_KEY,
  GN_JSON_AFTER_OPENING,
  GN_JSON_AFTER_VALUE,
} GnJsonPlace;

typedef struct
{
  /* The last key or string: valid UTF-8 with a NUL, padded for scans, until the next call. */
  const char *text;
  gsize length;

  /*< private >*/
  GnBuffer buffer;
  GnJsonPlace place;
  guint depth;
  char *closers; /* by depth */
  GString *unescaped;
} GnJson;

/* Starts from the beginning of @source, which must outlive the parser. */
GnJson *gn_json_new (GnSource *source);
void gn_json_free (GnJson *self);

/* The type of the value that comes next. */
GnJsonType gn_json_peek (GnJson *self);

/* Returns: the first byte of what comes in place of that value, or NUL after a failure */
char gn_json_peek_byte (GnJson *self);

/* Consumes a string or a number, which becomes the text as written; a number has no NUL and is not
 * checked. Returns: FALSE for any other value, which is left to be skipped */
gboolean gn_json_read_scalar (GnJson *self);

/* Each enters the next value if it is of that type, and otherwise leaves it. */
gboolean gn_json_try_object (GnJson *self);
gboolean gn_json_try_array (GnJson *self);

/* Each consumes the next value, and fails if that is of another type. */
gboolean gn_json_enter_object (GnJson *self);
gboolean gn_json_enter_array (GnJson *self);
/* Returns: @text, or "" after a failure */
const char *gn_json_read_string (GnJson *self);
/* Returns: NaN for null, and after a failure */
double gn_json_read_double (GnJson *self);
/* Returns: FALSE after a failure */
gboolean gn_json_read_boolean (GnJson *self);
/* Exact to 64 bits; fails above @max. Returns: 0 after a failure */
guint64 gn_json_read_uint64 (GnJson *self, guint64 max);

/* Each moves to the next value of the innermost open object or array.
 * Returns: FALSE if there is none, and then the container has been left */
gboolean gn_json_next_member (GnJson *self);
gboolean gn_json_next_item (GnJson *self);

static inline gboolean
gn_json_key_is (GnJson *self, const char *key)
{
  return self->length == strlen (key) && memcmp (self->text, key, strlen (key)) == 0;
}

/* Fails unless only blanks follow the outermost value. */
void gn_json_expect_end (GnJson *self);

/* Records a failure of the caller's own, with the file's name and the current line. */
void gn_json_fail (GnJson *self, GnInputError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Likewise for GN_INPUT_ERROR_MALFORMED. Returns: FALSE */
gboolean gn_json_refuse (GnJson *self, const char *cause);

static inline gboolean
gn_json_has_failed (GnJson *self)
{
  return self->buffer.error != NULL;
}

/* Returns: FALSE if anything failed. A file that merely ends too soon gives GN_INPUT_ERROR_CUT. */
gboolean gn_json_check (GnJson *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnJson, gn_json_free)
