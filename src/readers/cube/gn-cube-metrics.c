#include "config.h"

#include "readers/cube/gn-cube-metrics.h"

#include <glib/gi18n.h>
#include <string.h>

#define INDEX_SPARSE 1

typedef enum
{
  VALUE_UNKNOWN,
  VALUE_DOUBLE,
  VALUE_SIGNED,
  VALUE_UNSIGNED,
  VALUE_MINIMUM,
  VALUE_MAXIMUM,
} ValueKind;

typedef struct
{
  ValueKind kind;
  guint size; /* in bytes */
} ValueType;

typedef struct
{
  const guint8 *data;
  gsize size;
  gboolean is_swapped;
  gboolean is_overrun;
} Cursor;

/* The numbers of one metric. */
typedef struct
{
  ValueType type;
  gboolean is_swapped;
  const guint8 **rows; /* by call; NULL where all are 0 */
  GString *inflated;
} Matrix;

typedef struct
{
  GnTreeDraft *draft;
  GHashTable *members;
  GnCubeAnchor *anchor;
  guint32 *inclusive_order; /* the call of each row of an inclusive metric */
  guint32 *locations;       /* the draft's */
} Reading;

static void
matrix_free (Matrix *matrix)
{
  g_free (matrix->rows);
  g_string_free (matrix->inflated, TRUE);
  g_free (matrix);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Matrix, matrix_free)

/* Returns: (nullable): the next @size bytes */
static const guint8 *
take (Cursor *cursor, guint64 size)
{
  cursor->is_overrun |= size > cursor->size;
  if (cursor->is_overrun)
    return NULL;
  cursor->data += size;
  cursor->size -= size;
  return cursor->data - size;
}

static gboolean
take_signature (Cursor *cursor, const char *signature)
{
  return cursor->size >= strlen (signature) &&
         memcmp (cursor->data, signature, strlen (signature)) == 0 &&
         take (cursor, strlen (signature)) != NULL;
}

/* @bytes: (nullable): an unsigned number of @size bytes, at most 8 */
static inline guint64
decode (const guint8 *bytes, guint size, gboolean is_swapped)
{
  gboolean is_big_endian = is_swapped != (G_BYTE_ORDER == G_BIG_ENDIAN);
  guint64 bits = 0;

  if (bytes != NULL && size == sizeof bits)
    {
      memcpy (&bits, bytes, sizeof bits);
      return is_swapped ? GUINT64_SWAP_LE_BE (bits) : bits;
    }
  for (guint i = 0; bytes != NULL && i < size; i++)
    bits = bits << 8 | bytes[is_big_endian ? i : size - 1 - i];
  return bits;
}

static guint32
take_32 (Cursor *cursor)
{
  return decode (take (cursor, sizeof (guint32)), sizeof (guint32), cursor->is_swapped);
}

static guint64
take_64 (Cursor *cursor)
{
  return decode (take (cursor, sizeof (guint64)), sizeof (guint64), cursor->is_swapped);
}

static double
get_value (const Matrix *matrix, guint32 call, guint32 location)
{
  guint size = matrix->type.size;
  guint64 bits;
  double value;

  if (matrix->rows[call] == NULL)
    return 0;
  bits = decode (matrix->rows[call] + (gsize) location * size, size, matrix->is_swapped);
  if (matrix->type.kind == VALUE_UNSIGNED)
    return (double) bits;
  if (matrix->type.kind == VALUE_SIGNED)
    {
      guint64 sign = G_GUINT64_CONSTANT (1) << (8 * size - 1);

      return (double) (gint64) ((bits ^ sign) - sign);
    }
  memcpy (&value, &bits, sizeof value);
  return value;
}

static gboolean
is_derived (const GnCubeMetric *metric)
{
  return strstr (metric->type, "DERIVED") != NULL;
}

static ValueType
get_value_type (const GnCubeMetric *metric)
{
  static const struct
  {
    ValueType type;
    const char *names[4];
  } types[] = {
    { { VALUE_DOUBLE, 8 }, { "DOUBLE", "FLOAT" } },
    { { VALUE_MINIMUM, 8 }, { "MINDOUBLE" } },
    { { VALUE_MAXIMUM, 8 }, { "MAXDOUBLE" } },
    { { VALUE_SIGNED, 8 }, { "INT64", "INTEGER", "SIGNED INTEGER" } },
    { { VALUE_SIGNED, 4 }, { "INT32", "INT", "SIGNED INT" } },
    { { VALUE_SIGNED, 2 }, { "INT16", "SHORT INT", "SIGNED SHORT INT" } },
    { { VALUE_SIGNED, 1 }, { "INT8" } },
    { { VALUE_UNSIGNED, 8 }, { "UINT64", "UNSIGNED INTEGER" } },
    { { VALUE_UNSIGNED, 4 }, { "UINT32", "UNSIGNED INT" } },
    { { VALUE_UNSIGNED, 2 }, { "UINT16", "UNSIGNED SHORT INT", "SHORT UNSIGNED INT" } },
    { { VALUE_UNSIGNED, 1 }, { "UINT8", "CHAR" } },
  };

  for (gsize i = 0; !is_derived (metric) && i < G_N_ELEMENTS (types); i++)
    if (g_strv_contains (types[i].names, metric->data_type))
      return types[i].type;
  return (ValueType){ VALUE_UNKNOWN };
}

static gboolean
is_inclusive (const GnCubeMetric *metric)
{
  return g_str_equal (metric->type, "INCLUSIVE");
}

/* A root comes first; then, for each of its nodes in preorder, all the children of that node. */
static void
number_inclusive_rows (Reading *self)
{
  GArray *calls = self->anchor->calls;
  guint32 row = 0;

  for (guint32 call = 0; call < calls->len; call++)
    {
      const GnCubeCall *parent = &g_array_index (calls, GnCubeCall, call);

      if (parent->parent == GN_NONE)
        self->inclusive_order[row++] = call;
      for (guint32 child = call + 1; child < parent->end;
           child = g_array_index (calls, GnCubeCall, child).end)
        self->inclusive_order[row++] = child;
    }
}

static Cursor
open_member (Reading *self, const GnCubeMetric *metric, const char *extension)
{
  g_autofree char *name = g_strconcat (metric->id, extension, NULL);
  GBytes *bytes = g_hash_table_lookup (self->members, name);
  Cursor cursor = { 0 };

  if (bytes != NULL)
    cursor.data = g_bytes_get_data (bytes, &cursor.size);
  return cursor;
}

gboolean
gn_cube_decompress (GZlibCompressorFormat format, gconstpointer data, gsize size, gsize limit,
                    GString *out)
{
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (format);
  g_autoptr (GInputStream) packed = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (packed, G_CONVERTER (zlib));
  char chunk[16 * 1024];
  gssize n;

  while ((n = g_input_stream_read (stream, chunk, sizeof chunk, NULL, NULL)) > 0 &&
         out->len + n <= limit)
    g_string_append_len (out, chunk, n);
  return n == 0;
}

/* Points @data at the plain values, which it keeps in @matrix. */
static gboolean
inflate_blocks (Cursor *data, Matrix *matrix, gsize limit)
{
  guint64 n_blocks = take_64 (data);
  Cursor triples = *data;

  if (n_blocks > data->size || take (data, n_blocks * 3 * sizeof (guint64)) == NULL)
    return FALSE;
  for (guint64 i = 0; i < n_blocks; i++)
    {
      guint64 size;
      const guint8 *block;

      take (&triples, 2 * sizeof (guint64));
      size = take_64 (&triples);
      block = take (data, size);
      if (block == NULL || (size > 0 && !gn_cube_decompress (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, block,
                                                             size, limit, matrix->inflated)))
        return FALSE;
    }
  data->data = (const guint8 *) matrix->inflated->str;
  data->size = matrix->inflated->len;
  return TRUE;
}

static gboolean
place_rows (Reading *self, const GnCubeMetric *metric, Matrix *matrix, Cursor index, Cursor data)
{
  guint32 n_calls = self->anchor->calls->len, n_rows = n_calls;
  gsize row_size = (gsize) self->anchor->locations->len * matrix->type.size;
  const guint8 *version_and_format;

  if (!take_signature (&index, "CUBEX.INDEX"))
    return FALSE;
  matrix->is_swapped = data.is_swapped = index.is_swapped = take_32 (&index) != 1;
  version_and_format = take (&index, 3);
  if (version_and_format == NULL)
    return FALSE;
  if (version_and_format[2] == INDEX_SPARSE)
    n_rows = take_32 (&index);

  if (take_signature (&data, "ZCUBEX.DATA") ? !inflate_blocks (&data, matrix, n_calls * row_size)
                                            : !take_signature (&data, "CUBEX.DATA"))
    return FALSE;
  for (guint32 i = 0; i < n_rows; i++)
    {
      guint32 row = version_and_format[2] == INDEX_SPARSE ? take_32 (&index) : i;

      if (row >= n_calls || index.is_overrun)
        return FALSE;
      matrix->rows[is_inclusive (metric) ? self->inclusive_order[row] : row] =
          take (&data, row_size);
    }
  return !index.is_overrun && !data.is_overrun;
}

/* Returns: (transfer full) (nullable) */
static Matrix *
load_matrix (Reading *self, const GnCubeMetric *metric, GError **error)
{
  g_autoptr (Matrix) matrix = g_new0 (Matrix, 1);
  Cursor index = open_member (self, metric, ".index"), data = open_member (self, metric, ".data");

  matrix->type = get_value_type (metric);
  matrix->rows = g_new0 (const guint8 *, self->anchor->calls->len);
  matrix->inflated = g_string_new (NULL);
  if ((index.size == 0 && data.size == 0) || place_rows (self, metric, matrix, index, data))
    return g_steal_pointer (&matrix);
  gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->draft->job->source, 0,
                 _ ("The values of the metric “%s” are damaged"), metric->name);
  return NULL;
}

static guint32
node_of (Reading *self, guint32 call)
{
  return g_array_index (self->anchor->calls, GnCubeCall, call).node;
}

/* @visits: (nullable) */
static void
add_sums (Reading *self, guint metric, const Matrix *matrix, const Matrix *visits)
{
  for (guint32 call = 0; call < self->anchor->calls->len; call++)
    {
      if (matrix->rows[call] == NULL && (visits == NULL || visits->rows[call] == NULL))
        continue;
      for (guint32 i = 0; i < self->anchor->locations->len; i++)
        {
          double value = get_value (matrix, call, i);
          double calls = visits != NULL ? get_value (visits, call, i) : NAN;

          if (value != 0 || calls > 0)
            gn_tree_draft_add (self->draft, metric, self->locations[i], node_of (self, call), value,
                               calls);
        }
    }
}

/* Threads are summed within a rank, which extremes must not be, so they go to the rank itself. */
static void
add_extremes (Reading *self, guint metric, const Matrix *matrix)
{
  for (guint32 call = 0; call < self->anchor->calls->len; call++)
    for (guint32 i = 0; matrix->rows[call] != NULL && i < self->anchor->locations->len; i++)
      {
        guint32 rank = g_array_index (self->anchor->locations, GnCubeLocation, i).rank;
        double value = get_value (matrix, call, i);

        if (value != 0 && fabs (value) < G_MAXDOUBLE)
          gn_tree_draft_add (self->draft, metric,
                             gn_tree_draft_location (self->draft, rank, GN_NONE),
                             node_of (self, call), value, NAN);
      }
}

static GnGiven
get_given (const GnCubeMetric *metric, ValueKind kind)
{
  if (kind == VALUE_MINIMUM || kind == VALUE_MAXIMUM)
    return kind == VALUE_MINIMUM ? GN_GIVEN_MINIMA : GN_GIVEN_MAXIMA;
  if (!is_inclusive (metric))
    return GN_GIVEN_EXCLUSIVE;
  return kind == VALUE_UNSIGNED ? GN_GIVEN_ROUNDED_INCLUSIVE : GN_GIVEN_INCLUSIVE;
}

static gboolean
add_metric (Reading *self, const GnCubeMetric *metric, const Matrix *visits, GError **error)
{
  ValueKind kind = get_value_type (metric).kind;
  GnGiven given = get_given (metric, kind);
  GnMetricInfo info = {
    metric->name, metric->title, metric->unit, .is_gauge = gn_given_is_extreme (given), given,
  };
  g_autoptr (Matrix) matrix = NULL;
  guint index;

  if (*metric->unit == '\0')
    info.unit = NULL;
  else if (g_str_equal (metric->unit, "occ") || g_str_equal (metric->unit, "#"))
    info.unit = "";
  if (kind == VALUE_UNKNOWN && !is_derived (metric) &&
      gn_load_options_want_metric (self->draft->job->options, metric->name))
    gn_run_warn (
        self->draft->run,
        _ ("The metric “%s” was left out: its values, of the type %s, are not plain numbers"),
        metric->name, metric->data_type);
  index = kind != VALUE_UNKNOWN ? gn_tree_draft_metric (self->draft, &info) : GN_NONE;
  if (index == GN_NONE)
    return TRUE;

  matrix = load_matrix (self, metric, error);
  if (matrix != NULL && info.is_gauge)
    add_extremes (self, index, matrix);
  else if (matrix != NULL)
    add_sums (self, index, matrix, visits);
  return matrix != NULL;
}

gboolean
gn_cube_add_metrics (GnTreeDraft *draft, GHashTable *members, GnCubeAnchor *anchor, GError **error)
{
  g_autofree guint32 *inclusive_order = g_new0 (guint32, anchor->calls->len);
  g_autofree guint32 *locations = g_new0 (guint32, anchor->locations->len);
  g_autoptr (Matrix) visits = NULL;
  Reading self = { draft, members, anchor, inclusive_order, locations };

  number_inclusive_rows (&self);
  for (guint i = 0; i < anchor->locations->len; i++)
    {
      const GnCubeLocation *location = &g_array_index (anchor->locations, GnCubeLocation, i);

      locations[i] = gn_tree_draft_location (draft, location->rank, location->thread);
    }

  for (guint i = 0; visits == NULL && i < anchor->metrics->len; i++)
    {
      const GnCubeMetric *metric = &g_array_index (anchor->metrics, GnCubeMetric, i);

      if (!g_str_equal (metric->name, "visits") || get_value_type (metric).kind == VALUE_UNKNOWN ||
          is_inclusive (metric))
        continue;
      visits = load_matrix (&self, metric, error);
      if (visits == NULL)
        return FALSE;
    }
  for (guint i = 0; i < anchor->metrics->len; i++)
    if (g_cancellable_set_error_if_cancelled (draft->job->cancellable, error) ||
        !add_metric (&self, &g_array_index (anchor->metrics, GnCubeMetric, i), visits, error))
      return FALSE;
  return TRUE;
}
