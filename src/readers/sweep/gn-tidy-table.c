#include "config.h"

#include "readers/sweep/gn-tidy-table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-number.h"
#include "readers/sweep/gn-column-guess.h"
#include "readers/sweep/gn-column-items.h"
#include "readers/sweep/gn-sweep-draft.h"

/* A knob, a time and a power. */
#define MIN_NUMBERS 3
#define MAX_RATED_HEADINGS 100

static inline gboolean
is_missing (const char *cell)
{
  return !g_ascii_isdigit (*cell) && (*cell == '\0' || gn_is_missing_number (cell));
}

/* @words: ends in NULL */
static inline gboolean
is_among (const char *cell, const char *const *words)
{
  for (; !g_ascii_isdigit (*cell) && *words != NULL; words++)
    if (g_ascii_strcasecmp (cell, *words) == 0)
      return TRUE;
  return FALSE;
}

static guint
count_numbers (const GnCsvRow *row)
{
  guint n = 0;

  for (guint i = 0; i < row->n_cells; i++)
    n += strpbrk (row->cells[i], G_CSET_DIGITS) != NULL &&
         strspn (row->cells[i], G_CSET_DIGITS ".,eE+-") == row->lengths[i];
  return n;
}

static gboolean
is_any_header_cb (const GnCsvRow *row, gpointer data)
{
  guint n_filled = 0;

  for (guint i = 0; i < row->n_cells; i++)
    n_filled += row->lengths[i] > 0;
  return n_filled >= MIN_NUMBERS && count_numbers (row) == 0;
}

/* @data: the cells of the last possible header */
static gboolean
is_row_below_header_cb (const GnCsvRow *row, gpointer data)
{
  guint *n_columns = data;

  if (is_any_header_cb (row, NULL))
    *n_columns = row->n_cells;
  return row->n_cells == *n_columns && count_numbers (row) >= MIN_NUMBERS;
}

gboolean
gn_tidy_table_is_possible (const char *text, gsize length)
{
  return gn_csv_text_has_header (text, length, is_row_below_header_cb, &(guint){ 0 });
}

static gboolean
is_header_or_row_cb (const GnCsvRow *row, gpointer data)
{
  return is_row_below_header_cb (row, data) || is_any_header_cb (row, NULL);
}

/* A title may have commas too. Returns: the line of the header with most that is understood */
static guint64
find_likeliest_header (GnSource *source)
{
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  guint n_columns = 0, most = 0;
  const GnCsvRow *row;
  guint64 line = 0;

  while ((row = gn_csv_find_header (csv, is_header_or_row_cb, &n_columns)) != NULL &&
         is_any_header_cb (row, NULL))
    {
      guint rating = 0;

      for (guint i = 0; i < MIN (row->n_cells, MAX_RATED_HEADINGS); i++)
        if (row->lengths[i] > 0)
          rating += 1 + (gn_sweep_heading_parse (row->cells[i]).meaning != GN_MEANS_UNKNOWN);
      if (rating > most)
        {
          most = rating;
          line = row->line;
        }
    }
  return line;
}

/* Starts from the beginning. Returns: (nullable) */
static const GnCsvRow *
go_to_header (GnTidyTable *self, GnHeaderKind kind)
{
  static const GnCsvHeaderFunc tests[] = {
    [GN_HEADER_LAYOUT] = gn_column_map_is_layout,
    [GN_HEADER_TELLING] = gn_column_guess_is_header,
    [GN_HEADER_ANY] = is_any_header_cb,
  };
  const GnCsvRow *header;

  g_clear_pointer (&self->csv, gn_csv_free);
  self->csv = gn_csv_new (self->source);
  do
    header = gn_csv_find_header (self->csv, tests[kind], NULL);
  while (header != NULL && header->line < self->header_line);
  return header;
}

static void
prepare_rows (GnTidyTable *self)
{
  const GnColumnMap *map = self->map;

  self->inner = gn_column_map_get_knob (map, 0);
  self->outer = gn_column_map_get_knob (map, 1);
  self->knobs.inner = self->inner->knob;
  if (self->outer != NULL)
    self->knobs.outer = self->outer->knob;
  else if (self->knobs.inner.kind == GN_KNOB_CORE_CLOCK)
    self->knobs.outer.kind = GN_KNOB_MEMORY_CLOCK; /* as in every other sweep of core clocks */

  for (GnRole role = 0; role < GN_N_ROLES; role++)
    {
      const GnColumnUse *use = &map->uses[role];
      const char *base = use->knob.kind != GN_KNOB_NONE ? gn_knob_get_unit (&use->knob)
                                                        : gn_role_get_info (role)->unit;
      double factor = gn_sweep_unit_factor (use->unit, base);

      self->factors[role] = isnan (factor) ? 1 : factor;
    }
}

/* Where Gnomon has written a sweep of other knobs than the clocks, cells name them. Those names
 * become the headings of the settings. Leaves the reader below @header.
 * Returns: (transfer full) (nullable): the items for those knobs */
static GStrv
name_own_knobs (GnTidyTable *self, const GnCsvRow *header)
{
  const int knobs[] = { gn_csv_row_find (header, "knob"), gn_csv_row_find (header, "knob2") };
  const int settings[] = { gn_csv_row_find (header, "setting"),
                           gn_csv_row_find (header, "setting2") };
  const GnCsvRow *row = knobs[0] >= 0 && settings[0] >= 0 ? gn_csv_next (self->csv) : NULL;
  GStrv items = NULL;

  if (row == NULL)
    return NULL;
  if (!g_str_equal (gn_csv_row_get (row, knobs[0]), "core_mhz") ||
      !is_among (gn_csv_row_get (row, knobs[1]), (const char *[]){ "", "mem_mhz", NULL }))
    items = g_new0 (char *, G_N_ELEMENTS (knobs) + 1);
  for (guint i = 0; items != NULL && i < G_N_ELEMENTS (knobs); i++)
    if (settings[i] >= 0 && *gn_csv_row_get (row, knobs[i]) != '\0')
      {
        g_free (self->headings[settings[i]]);
        self->headings[settings[i]] = g_strdup (row->cells[knobs[i]]);
        items[i] =
            gn_column_item_new (i == 0 ? GN_ROLE_KNOB : GN_ROLE_KNOB2, row->cells[knobs[i]], NULL);
      }
  go_to_header (self, GN_HEADER_LAYOUT);
  return items;
}

GnTidyTable *
gn_tidy_table_open (GnSource *source, GnHeaderKind kind, const char *const *items, guint max_rows,
                    GError **error)
{
  g_autoptr (GnTidyTable) self = g_new0 (GnTidyTable, 1);
  g_autoptr (GArray) tracked = NULL;
  g_auto (GStrv) own_items = NULL;
  const GnCsvRow *header;

  self->source = source;
  self->device = g_string_new (NULL);
  self->benchmark = g_string_new (NULL);
  self->header_line = kind == GN_HEADER_ANY ? find_likeliest_header (source) : 0;
  header = go_to_header (self, kind);
  if (header == NULL)
    {
      gn_csv_check (self->csv, error);
      return NULL;
    }

  self->header_line = header->line;
  self->headings = gn_csv_row_dup_cells (header, header->n_cells);
  if (kind == GN_HEADER_LAYOUT && items[0] == NULL)
    own_items = name_own_knobs (self, header);
  self->map = gn_column_map_new (self->headings,
                                 own_items != NULL ? (const char *const *) own_items : items,
                                 kind != GN_HEADER_ANY);
  tracked = gn_column_guess_list_tracked (self->map);
  self->survey = gn_table_survey_new (self->csv, self->headings, tracked, max_rows);
  gn_column_guess (self->map, self->survey);
  if (gn_column_map_is_complete (self->map))
    prepare_rows (self);
  go_to_header (self, kind);
  return g_steal_pointer (&self);
}

void
gn_tidy_table_free (GnTidyTable *self)
{
  g_clear_pointer (&self->csv, gn_csv_free);
  g_clear_pointer (&self->survey, gn_table_survey_free);
  g_clear_pointer (&self->map, gn_column_map_free);
  g_strfreev (self->headings);
  g_string_free (self->device, TRUE);
  g_string_free (self->benchmark, TRUE);
  g_free (self);
}

/* Reads the cell of @use in the model's unit. It may repeat the unit of its column, as in "250 W".
 */
static gboolean
read_number (GnTidyTable *self, const GnCsvRow *row, const GnColumnUse *use, double *value,
             GError **error)
{
  const char *cell;
  gsize length;

  *value = NAN;
  if ((guint) use->column >= row->n_cells || is_missing (row->cells[use->column]))
    return TRUE;
  cell = row->cells[use->column];
  length = row->lengths[use->column];
  if (use->unit != NULL && !g_ascii_isdigit (cell[length - 1]))
    {
      gsize end = length;

      while (end > 0 && strchr (G_CSET_DIGITS " .", cell[end - 1]) == NULL)
        end--;
      if (end > 0 && (strcmp (cell + end, use->unit) == 0 ||
                      g_strcmp0 (gn_sweep_unit_find (cell + end), use->unit) == 0))
        length = end - (cell[end - 1] == ' ');
    }
  if (!gn_csv_parse_number (self->csv, cell, length, value, error))
    return FALSE;
  *value *= self->factors[use - self->map->uses];
  return TRUE;
}

/* A cell without a digit cannot be a misread number, so it tells of a run that failed. */
static gboolean
read_measurement (GnTidyTable *self, const GnCsvRow *cells, GnRole role, GnTidyRow *row,
                  double *value, GError **error)
{
  const GnColumnUse *use = &self->map->uses[role];
  const char *cell = gn_csv_row_get (cells, use->column);

  if (g_ascii_isdigit (*cell) || strpbrk (cell, G_CSET_DIGITS) != NULL || is_missing (cell))
    return read_number (self, cells, use, value, error);
  *value = NAN;
  if (row->failure == NULL)
    row->failure = cell;
  return TRUE;
}

/* Makes the time and the energy those of one item, where the rows are not of equal work. */
static gboolean
divide_work (GnTidyTable *self, const GnCsvRow *cells, GnTidyRow *row, GError **error)
{
  const GnColumnMap *map = self->map;
  int energy = map->uses[GN_ROLE_ENERGY].column;
  const char *cell = gn_csv_row_get (cells, map->batch);
  double factor = self->factors[GN_ROLE_TIME], size = NAN;

  /* A rate has its unit below the line, but was multiplied by it like a time. */
  if (gn_column_items_has_rate (map))
    row->point.time_s = factor * factor / row->point.time_s;
  if (map->batch < 0)
    return TRUE;
  if (g_ascii_isdigit (*cell) &&
      !gn_csv_parse_number (self->csv, cell, strlen (cell), &size, error))
    return FALSE;
  if (!(size > 0))
    row->lacks_knob = self->headings[map->batch];
  row->point.time_s /= size;
  if (energy >= 0 && (map->meanings[energy].is_per_batch || !map->meanings[energy].is_per_item))
    row->point.energy_j /= size;
  return TRUE;
}

/* @value: (out): NaN if the row does not say how the knob was set */
static gboolean
read_knob (GnTidyTable *self, const GnCsvRow *row, const GnColumnUse *use, double *value,
           GError **error)
{
  static const char *const unset[] = { "none",   "default",   "auto",     "off", "max",
                                       "no cap", "unlimited", "uncapped", NULL };
  GnKnobKind kind = use->knob.kind;
  double stated;

  /* Tools take a cap of 0 to mean none, which is above all others. */
  *value = kind == GN_KNOB_POWER_CAP ? INFINITY : NAN;
  if (is_among (gn_csv_row_get (row, use->column), unset))
    return TRUE;
  if (!read_number (self, row, use, &stated, error))
    return FALSE;
  if (kind == GN_KNOB_OTHER || isnan (stated))
    *value = isfinite (stated) ? stated : NAN;
  else if (kind == GN_KNOB_POWER_CAP || kind == GN_KNOB_THREADS || kind == GN_KNOB_BATCH_SIZE)
    *value = stated > 0 && isfinite (stated) ? stated : *value;
  else if (gn_sweep_round_clock (stated) > 0)
    *value = gn_sweep_round_clock (stated);
  else if (stated > 0 || (self->map->is_fixed && (stated < 0 || use == self->inner)))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source),
                          row->line,
                          _ ("expected clocks from 1 MHz to 1000 GHz; is their unit right?"));
  return TRUE;
}

/* A number alone would say nothing, so it comes with its heading. */
static const char *
name_device (GnTidyTable *self, const GnCsvRow *row)
{
  GArray *columns = self->map->devices;

  if (columns->len == 0)
    return "";
  g_string_truncate (self->device, 0);
  for (guint i = 0; i < columns->len; i++)
    {
      int column = g_array_index (columns, int, i);
      const char *cell = gn_csv_row_get (row, column);

      if (i > 0)
        g_string_append (self->device, ", ");
      if (cell[strspn (cell, G_CSET_DIGITS)] == '\0')
        g_string_append_c (g_string_append (self->device, self->headings[column]), ' ');
      g_string_append (self->device, *cell != '\0' ? cell : "?");
    }
  return self->device->str;
}

/* As in "triad[size=1024]". */
static const char *
name_benchmark (GnTidyTable *self, const GnCsvRow *row)
{
  const GnColumnMap *map = self->map;
  const char *name = gn_csv_row_get (row, map->uses[GN_ROLE_BENCHMARK].column);
  GString *text = self->benchmark;

  if (map->name_suffix < 0 && map->variants->len == 0)
    return name;
  g_string_assign (text, name);
  if (map->name_suffix >= 0)
    g_string_append (g_string_append_c (text, ' '), gn_csv_row_get (row, map->name_suffix));
  for (guint i = 0; i < map->variants->len; i++)
    {
      int column = g_array_index (map->variants, int, i);

      if (i > 0 || *name != '\0')
        g_string_append_c (text, i > 0 ? ',' : '[');
      g_string_append_c (g_string_append (text, self->headings[column]), '=');
      g_string_append (text, gn_csv_row_get (row, column));
    }
  if (map->variants->len > 0 && *name != '\0')
    g_string_append_c (text, ']');
  return text->str;
}

static gboolean
read_row (GnTidyTable *self, const GnCsvRow *cells, GnTidyRow *row, GError **error)
{
  GnSweepSetting *setting = &row->point.setting;

  *row = (GnTidyRow){ cells->line, name_device (self, cells), name_benchmark (self, cells) };
  if ((self->outer != NULL && !read_knob (self, cells, self->outer, &setting->outer, error)) ||
      !read_knob (self, cells, self->inner, &setting->inner, error) ||
      !read_measurement (self, cells, GN_ROLE_TIME, row, &row->point.time_s, error) ||
      !read_measurement (self, cells, GN_ROLE_POWER, row, &row->point.power_w, error) ||
      !read_measurement (self, cells, GN_ROLE_ENERGY, row, &row->point.energy_j, error) ||
      !divide_work (self, cells, row, error))
    return FALSE;

  if (isnan (setting->outer) && gn_knobs_are_clocks (&self->knobs))
    setting->outer = 0;
  if (isnan (setting->inner))
    row->lacks_knob = self->headings[self->inner->column];
  else if (self->outer != NULL && isnan (setting->outer))
    row->lacks_knob = self->headings[self->outer->column];
  return TRUE;
}

gboolean
gn_tidy_table_next (GnTidyTable *self, GnTidyRow *row, GError **error)
{
  int time = self->map->uses[GN_ROLE_TIME].column;
  const GnCsvRow *cells;

  while ((cells = gn_csv_next (self->csv)) != NULL)
    {
      /* Tables that were joined repeat their header, and a spreadsheet may end in its sums. */
      if (strcmp (gn_csv_row_get (cells, time), self->headings[time]) == 0 ||
          (!self->map->is_fixed && cells->line == gn_table_survey_get_total_line (self->survey)))
        continue;
      if (!cells->ended && cells->n_cells < self->map->n_columns)
        return gn_input_fail (error, GN_INPUT_ERROR_CUT, gn_source_get_name (self->source),
                              cells->line, _ ("The file is cut short"));
      if (*gn_csv_row_get (cells, self->map->n_columns) != '\0')
        return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source),
                              cells->line, _ ("The row has more cells than the header"));
      return read_row (self, cells, row, error);
    }
  gn_csv_check (self->csv, error);
  return FALSE;
}
