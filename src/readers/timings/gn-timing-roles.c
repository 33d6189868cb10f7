/* What the cells of a table of timings tell about its columns. */

#include "config.h"

#include "readers/timings/gn-timing-table.h"

#include <math.h>
#include <string.h>

/* Rounded parts may add up to a little more than their total. */
#define MAX_PARTS_SHARE 1.05
/* Columns without a unit are parts only if together they explain this much of every total. */
#define MIN_BARE_PARTS_SHARE 0.5

static GnTimingCell *
get_cell (const GnTimingTable *self, guint row, guint column)
{
  return &gn_timing_table_get_row (self, row)[column];
}

static guint
count_role (const GnTimingTable *self, GnTimingRole role)
{
  guint n = 0;

  for (guint i = 0; i < self->n_columns; i++)
    n += self->columns[i].role == role;
  return n;
}

static void
change_role (GnTimingTable *self, GnTimingRole from, GnTimingRole to)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].role == from)
      self->columns[i].role = to;
}

/* A spreadsheet saves merged cells as one value with blanks below it. */
static void
fill_merged_cells (GnTimingTable *self, guint column)
{
  if (*get_cell (self, 0, column)->text == '\0')
    return;
  for (guint row = 1; row < self->lines->len; row++)
    if (*get_cell (self, row, column)->text != '\0' &&
        g_str_equal (get_cell (self, row, column)->text, get_cell (self, row - 1, column)->text))
      return;
  for (guint row = 1; row < self->lines->len; row++)
    if (*get_cell (self, row, column)->text == '\0')
      *get_cell (self, row, column) = *get_cell (self, row - 1, column);
}

/* Names that differ only in letter case, or in how an accent is stored, get the first spelling. */
static void
unify_spellings (GnTimingTable *self, guint column)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint row = 0; row < self->lines->len; row++)
    {
      GnTimingCell *cell = get_cell (self, row, column);
      g_autofree char *folded = g_utf8_casefold (cell->text, -1);
      g_autofree char *key = g_utf8_normalize (folded, -1, G_NORMALIZE_NFKC);

      if (g_hash_table_contains (firsts, key))
        cell->text = g_hash_table_lookup (firsts, key);
      else
        g_hash_table_insert (firsts, g_steal_pointer (&key), (char *) cell->text);
    }
}

/* Words name a series, and numbers are settings unless they have units of time. */
static void
settle_other (GnTimingTable *self, guint column)
{
  GnTimingHeading *heading = &self->columns[column];
  guint n_words = 0, n_numbers = 0, n_times = 0;

  for (guint row = 0; row < self->lines->len; row++)
    {
      const GnTimingCell *cell = get_cell (self, row, column);

      n_words += isnan (cell->value) && *cell->text != '\0';
      n_numbers += !isnan (cell->value);
      n_times += cell->has_unit;
    }
  if (n_times > 0 && n_times == n_numbers)
    heading->role = GN_TIMING_PART;
  else if (n_words > n_numbers)
    heading->role = GN_TIMING_SERIES;
  else if (*heading->name == '\0')
    heading->role = GN_TIMING_IGNORED;
}

/* Two times alone may be of two ways to run the program, and not a whole and its part. */
static void
find_versions (GnTimingTable *self)
{
  GnTimingHeading *times[2];
  guint n = 0, n_devices = 0;

  for (GnTimingHeading *column = self->columns; column < self->columns + self->n_columns; column++)
    if (gn_timing_role_is_time (column->role) && n++ < 2)
      {
        times[n - 1] = column;
        n_devices +=
            strcasestr (column->name, "cpu") != NULL || strcasestr (column->name, "gpu") != NULL;
      }
  if (n == 2 && (n_devices == 2 || count_role (self, GN_TIMING_VERSION) == 1))
    times[0]->role = times[1]->role = GN_TIMING_VERSION;
}

static gboolean
names_a_part (const GnTimingTable *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].role == GN_TIMING_PART && self->columns[i].names_part)
      return TRUE;
  return FALSE;
}

static void
choose_total (GnTimingTable *self)
{
  GnTimingHeading *best = NULL;
  gboolean has_wholes = count_role (self, GN_TIMING_REPEAT) > 0;

  for (GnTimingHeading *column = self->columns; column < self->columns + self->n_columns; column++)
    if ((column->role == GN_TIMING_TOTAL || column->role == GN_TIMING_STATISTIC) &&
        (best == NULL || column->merit > best->merit))
      best = column;
  if (best != NULL && best->role == GN_TIMING_STATISTIC &&
      count_role (self, GN_TIMING_PART) + count_role (self, GN_TIMING_VERSION) > 0)
    best = NULL;
  change_role (self, GN_TIMING_TOTAL, GN_TIMING_IGNORED);
  change_role (self, GN_TIMING_STATISTIC, GN_TIMING_IGNORED);

  /* Beside the repeats, a total is their mean. */
  if (has_wholes)
    change_role (self, GN_TIMING_PART, GN_TIMING_IGNORED);
  else if (best != NULL)
    best->role = GN_TIMING_TOTAL;
  if (has_wholes || best != NULL)
    change_role (self, GN_TIMING_VERSION, has_wholes ? GN_TIMING_IGNORED : GN_TIMING_PART);
  else if (count_role (self, GN_TIMING_VERSION) > 0)
    change_role (self, GN_TIMING_PART, GN_TIMING_VERSION);
  else if (count_role (self, GN_TIMING_PART) == 1)
    change_role (self, GN_TIMING_PART, GN_TIMING_TOTAL);
  else if (count_role (self, GN_TIMING_PART) > 1 && !names_a_part (self))
    {
      /* The sum of two solvers' times would be a number that nobody measured. */
      change_role (self, GN_TIMING_PART, GN_TIMING_VERSION);
      self->has_unsummed = TRUE;
    }
}

/* Returns: whether, in every row with a total, the columns in @role add up to such a share of it */
static gboolean
add_up (const GnTimingTable *self, GnTimingRole role, double least, double most)
{
  int total = gn_timing_table_find (self, GN_TIMING_TOTAL);

  for (guint row = 0; total >= 0 && row < self->lines->len; row++)
    {
      const GnTimingCell *cells = gn_timing_table_get_row (self, row);
      double sum = 0;

      for (guint i = 0; i < self->n_columns; i++)
        if (self->columns[i].role == role && !isnan (cells[i].value))
          sum += cells[i].value >= 0 ? cells[i].value : INFINITY;
      if (sum < least * cells[total].value || sum > most * cells[total].value)
        return FALSE;
    }
  return total >= 0;
}

/* A column without a unit has that of the total, or else of any other time. Returns: it, or NaN */
static double
find_usual_unit (const GnTimingTable *self)
{
  double unit = NAN;

  for (guint i = 0; i < self->n_columns; i++)
    if (gn_timing_role_is_time (self->columns[i].role) && !isnan (self->columns[i].unit) &&
        (isnan (unit) || self->columns[i].role == GN_TIMING_TOTAL))
      unit = self->columns[i].unit;
  return unit;
}

static void
convert_to_seconds (GnTimingTable *self, guint column, double usual)
{
  double unit = isnan (self->columns[column].unit) ? usual : self->columns[column].unit;

  for (guint row = 0; row < self->lines->len; row++)
    {
      GnTimingCell *cell = get_cell (self, row, column);

      if (cell->has_unit || isnan (cell->value))
        continue;
      if (!isnan (unit))
        cell->value *= unit;
      else if (self->unitless == NULL)
        self->unitless = self->columns[column].name;
    }
}

static gboolean
names_summary (const char *text)
{
  return gn_csv_same_heading (text, "total") || gn_csv_same_heading (text, "sum") ||
         gn_csv_same_heading (text, "mean") || gn_csv_same_heading (text, "average");
}

/* A spreadsheet's last row may sum up every column, the cores too. A series that is called so has
 * further rows. */
static void
drop_summary_row (GnTimingTable *self)
{
  guint last = self->lines->len - 1;

  if (self->lines->len < 2 || self->columns[0].role == GN_TIMING_PART_NAME ||
      !names_summary (get_cell (self, last, 0)->text))
    return;
  for (guint row = 0; row < last; row++)
    if (names_summary (get_cell (self, row, 0)->text))
      return;
  g_array_set_size (self->lines, last);
  g_array_set_size (self->cells, last * self->n_columns);
}

void
gn_timing_table_settle (GnTimingTable *self, double unit)
{
  drop_summary_row (self);
  for (guint i = 0; i < self->n_columns && self->lines->len > 0; i++)
    {
      GnTimingRole *role = &self->columns[i].role;

      if (*role == GN_TIMING_OTHER)
        settle_other (self, i);
      if (*role == GN_TIMING_SERIES || *role == GN_TIMING_SIZE)
        fill_merged_cells (self, i);
      if (*role == GN_TIMING_SERIES || *role == GN_TIMING_PART_NAME)
        unify_spellings (self, i);
    }
  find_versions (self);
  choose_total (self);
  if (count_role (self, GN_TIMING_PART) == 0 && count_role (self, GN_TIMING_OTHER) > 1 &&
      add_up (self, GN_TIMING_OTHER, MIN_BARE_PARTS_SHARE, MAX_PARTS_SHARE))
    change_role (self, GN_TIMING_OTHER, GN_TIMING_PART);
  if (count_role (self, GN_TIMING_TOTAL) == 0 || count_role (self, GN_TIMING_PART) > 0)
    change_role (self, GN_TIMING_PART_NAME, GN_TIMING_SERIES);

  if (!isnan (find_usual_unit (self)))
    unit = find_usual_unit (self);
  for (guint i = 0; i < self->n_columns; i++)
    if (gn_timing_role_is_time (self->columns[i].role))
      convert_to_seconds (self, i, unit);
  self->has_excess =
      count_role (self, GN_TIMING_TOTAL) > 0 && !add_up (self, GN_TIMING_PART, 0, MAX_PARTS_SHARE);
  if (self->has_excess)
    change_role (self, GN_TIMING_PART, GN_TIMING_IGNORED);
}
