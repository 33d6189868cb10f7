#include "config.h"

#include "io/parsers/gn-marshal.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-buffer.h"

/* In a type: the object takes the next slot, before its members do, and "r" can repeat it. */
#define TAKES_SLOT 0x80
#define BITS_PER_DIGIT 15

struct _GnMarshal
{
  GnBuffer buffer;
  GError *error;
  GStringChunk *texts;
  GArray *slots;       /* Slot */
  GArray *members;     /* GnMarshalScalar, of the slots */
  GPtrArray *interned; /* Python 2 repeats these strings with "R" */
};

typedef struct
{
  GnMarshalKind kind; /* GN_MARSHAL_FAILED if it cannot be repeated */
  guint32 n_members;
  guint first_member;
} Slot;

gboolean
gn_marshal_starts_like_profile (const char *head, gsize length)
{
  return length > 6 && (head[0] & ~TAKES_SLOT & 0xff) == '{' && head[2] == 3 &&
         ((head[1] & ~TAKES_SLOT & 0xff) == ')' ||
          ((head[1] & ~TAKES_SLOT & 0xff) == '(' && memcmp (head + 3, "\0\0\0", 3) == 0));
}

GnMarshal *
gn_marshal_new (GnSource *source)
{
  GnMarshal *self = g_new0 (GnMarshal, 1);

  gn_buffer_init (&self->buffer, source);
  self->texts = g_string_chunk_new (4096);
  self->slots = g_array_new (FALSE, TRUE, sizeof (Slot));
  self->members = g_array_new (FALSE, FALSE, sizeof (GnMarshalScalar));
  self->interned = g_ptr_array_new ();
  return self;
}

void
gn_marshal_free (GnMarshal *self)
{
  gn_buffer_clear (&self->buffer);
  g_clear_error (&self->error);
  g_string_chunk_free (self->texts);
  g_array_unref (self->slots);
  g_array_unref (self->members);
  g_ptr_array_unref (self->interned);
  g_free (self);
}

void
gn_marshal_fail (GnMarshal *self, const char *cause)
{
  GnBuffer *buffer = &self->buffer;

  if (self->error == NULL)
    gn_input_fail_at_byte (&self->error, gn_source_get_name (buffer->source),
                           buffer->offset + (buffer->next - buffer->data), cause);
}

/* Returns: (nullable): the next @size bytes, until more are taken */
static const char *
take (GnMarshal *self, gsize size)
{
  GnBuffer *buffer = &self->buffer;

  while (self->error == NULL && (gsize) (buffer->end - buffer->next) < size)
    if (!gn_buffer_refill (buffer) && gn_check_failure (buffer->error, &self->error))
      gn_input_fail (&self->error, GN_INPUT_ERROR_CUT, gn_source_get_name (buffer->source), 0,
                     _ ("The file is cut short"));
  if (self->error != NULL)
    return NULL;
  buffer->next += size;
  return buffer->next - size;
}

static guint64
take_bits (GnMarshal *self, guint size)
{
  const char *bytes = take (self, size);
  guint64 bits = 0;

  if (bytes != NULL)
    memcpy (&bits, bytes, size);
  return GUINT64_FROM_LE (bits);
}

static double
take_double (GnMarshal *self)
{
  guint64 bits = take_bits (self, sizeof bits);
  double number;

  memcpy (&number, &bits, sizeof number);
  return number;
}

/* The sign is that of the number of digits. */
static double
take_long (GnMarshal *self)
{
  gint64 n_digits = (gint32) take_bits (self, 4);
  double number = 0, weight = n_digits < 0 ? -1 : 1;

  for (gint64 i = 0; i < ABS (n_digits) && self->error == NULL; i++)
    {
      number += weight * (double) take_bits (self, 2);
      weight *= 1 << BITS_PER_DIGIT;
    }
  return number;
}

static GnMarshalScalar
take_text (GnMarshal *self, guint length_size)
{
  gsize length = take_bits (self, length_size);
  const char *bytes = take (self, length);

  return (GnMarshalScalar){
    bytes != NULL ? g_string_chunk_insert_len (self->texts, bytes, (gssize) length) : "", NAN
  };
}

static GnMarshalScalar
repeat_interned (GnMarshal *self)
{
  guint64 index = take_bits (self, 4);

  if (index < self->interned->len)
    return (GnMarshalScalar){ self->interned->pdata[index], NAN };
  gn_marshal_fail (self, _ ("A reference leads to nothing that can be repeated"));
  return (GnMarshalScalar){ "", NAN };
}

static GnMarshalScalar
take_scalar (GnMarshal *self, guint type)
{
  GnMarshalScalar scalar = { NULL, 0 };

  switch (type)
    {
    case 'T':
      return (GnMarshalScalar){ NULL, 1 };
    case 'i':
      return (GnMarshalScalar){ NULL, (gint32) take_bits (self, 4) };
    case 'I':
      return (GnMarshalScalar){ NULL, (double) (gint64) take_bits (self, 8) };
    case 'l':
      return (GnMarshalScalar){ NULL, take_long (self) };
    case 'g':
      return (GnMarshalScalar){ NULL, take_double (self) };
    case 'z':
    case 'Z':
      return take_text (self, 1);
    case 'a':
    case 'A':
    case 's':
    case 'u':
      return take_text (self, 4);
    case 't':
      scalar = take_text (self, 4);
      g_ptr_array_add (self->interned, (char *) scalar.text);
      return scalar;
    case 'R':
      return repeat_interned (self);
    case 'c':
      if (self->error == NULL)
        gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED,
                       gn_source_get_name (self->buffer.source), 0,
                       _ ("The file holds compiled code; record with “python3 -m cProfile”, not "
                          "with “-m profile”"));
      return scalar;
    default:
      gn_marshal_fail (self, _ ("Expected a number or a name"));
      return scalar;
    }
}

static GnMarshalObject
repeat_slot (GnMarshal *self)
{
  guint64 index = take_bits (self, 4);
  Slot slot = index < self->slots->len ? g_array_index (self->slots, Slot, index) : (Slot){ 0 };
  GnMarshalObject object = { slot.kind, slot.n_members };

  if (slot.kind == GN_MARSHAL_FAILED)
    gn_marshal_fail (self, _ ("A reference leads to nothing that can be repeated"));
  for (guint i = 0; i < slot.n_members; i++)
    object.members[i] = g_array_index (self->members, GnMarshalScalar, slot.first_member + i);
  return object;
}

/* @slot: (out): from 1, or 0 if the object takes none */
static guint
take_type (GnMarshal *self, guint *slot)
{
  guint type = take_bits (self, 1);

  *slot = type & TAKES_SLOT ? g_array_set_size (self->slots, self->slots->len + 1)->len : 0;
  return type & ~TAKES_SLOT;
}

static GnMarshalObject
keep (GnMarshal *self, guint slot, GnMarshalObject object)
{
  if (slot > 0)
    {
      g_array_index (self->slots, Slot, slot - 1) =
          (Slot){ object.kind, object.n_members, self->members->len };
      g_array_append_vals (self->members, object.members, object.n_members);
    }
  return object;
}

static GnMarshalObject
take_plain (GnMarshal *self, guint type, guint slot)
{
  if (type == 'r')
    return repeat_slot (self);
  return keep (self, slot, (GnMarshalObject){ GN_MARSHAL_SCALAR, 1, { take_scalar (self, type) } });
}

static GnMarshalObject
take_tuple (GnMarshal *self, guint32 n_members, guint slot)
{
  GnMarshalObject tuple = { GN_MARSHAL_TUPLE, n_members };

  if (n_members > GN_MARSHAL_MAX_MEMBERS)
    return (GnMarshalObject){ GN_MARSHAL_LONG_TUPLE, n_members };
  for (guint i = 0; i < n_members; i++)
    {
      guint member_slot, type = take_type (self, &member_slot);
      GnMarshalObject member = take_plain (self, type, member_slot);

      if (member.kind != GN_MARSHAL_SCALAR)
        gn_marshal_fail (self, _ ("Expected a number or a name"));
      tuple.members[i] = member.members[0];
    }
  return keep (self, slot, tuple);
}

GnMarshalObject
gn_marshal_next (GnMarshal *self)
{
  guint slot, type = take_type (self, &slot);
  GnMarshalObject object;

  if (type == '{' || type == '0')
    object = (GnMarshalObject){ type == '{' ? GN_MARSHAL_DICT : GN_MARSHAL_END };
  else if (type == '(' || type == ')')
    object = take_tuple (self, take_bits (self, type == '(' ? 4 : 1), slot);
  else
    object = take_plain (self, type, slot);
  return self->error == NULL ? object : (GnMarshalObject){ GN_MARSHAL_FAILED };
}

gboolean
gn_marshal_finish (GnMarshal *self, GError **error)
{
  if (self->buffer.next < self->buffer.end || gn_buffer_refill (&self->buffer))
    gn_marshal_fail (self, _ ("More data follows the profile"));
  return gn_check_failure (self->error, error) && gn_check_failure (self->buffer.error, error);
}
