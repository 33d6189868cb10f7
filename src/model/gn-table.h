/* A typed table: the numbers of a view, for the window, the terminal, CSV and JSON alike.
 *
 * A small table stores its cells. A large one computes them on request, so that a million rows
 * cost nothing until they are shown. Once filled it is immutable, and any thread may read it.
 */

#pragma once

#include <math.h>

#include "model/tree/gn-call-tree.h"

typedef enum
{
  GN_COLUMN_TEXT,
  GN_COLUMN_INTEGER,  /* an id, a rank or a clock: never scaled or grouped */
  GN_COLUMN_COUNT,    /* calls and the like */
  GN_COLUMN_QUANTITY, /* a number with a unit */
  GN_COLUMN_PERCENT,
  GN_COLUMN_PATH, /* a node of a call tree, spelt out only when written */
} GnColumnKind;

typedef enum
{
  GN_AUDIENCE_ALL,
  GN_AUDIENCE_PEOPLE,   /* the window and text */
  GN_AUDIENCE_PROGRAMS, /* CSV and JSON */
  GN_AUDIENCE_NOBODY,   /* a column for people that would say nothing of these data */
} GnAudience;

/* How a column appears in a table written as text. */
typedef enum
{
  GN_LAYOUT_PLAIN,
  GN_LAYOUT_OUTLINE,  /* paths whose rows come parents first, drawn as a tree */
  GN_LAYOUT_OPTIONAL, /* left out where the terminal is too narrow */
  GN_LAYOUT_BELOW,    /* long text, on lines of its own under the row; a newline parts its items */
} GnTextLayout;

typedef struct
{
  const char *id;    /* the name in CSV and JSON, never translated */
  const char *title; /* translated */
  GnColumnKind kind;
  const char *unit; /* as in gn-format.h */
  guint digits;     /* likewise */
  GnAudience audience;
  GnTextLayout layout;
  gboolean is_change;     /* people see its numbers with a sign and, in the window, in colour */
  const char *shown_unit; /* nullable: people see every cell in this unit */
} GnColumn;

/* @audience: people, or programs */
static inline gboolean
gn_column_is_for (const GnColumn *column, GnAudience audience)
{
  return column->audience == GN_AUDIENCE_ALL || column->audience == audience;
}

static inline gboolean
gn_column_is_text (const GnColumn *column)
{
  return column->kind == GN_COLUMN_TEXT || column->kind == GN_COLUMN_PATH;
}

/* Text wins where it is set, so a numeric column can hold a word such as "max".
 * With no text, no tree and a NaN, the cell is missing. */
typedef struct
{
  const char *text; /* lives as long as the table */
  double number;
  const char *unit; /* if set, replaces the column's */
  guint digits;     /* likewise */
  GnCallTree *tree; /* with @node, for a path */
  guint32 node;
  const char *hint;       /* nullable: what a hover says, such as why the cell is missing */
  const char *shown_unit; /* the column's */
} GnCell;

static inline gboolean
gn_cell_is_missing (const GnCell *cell)
{
  return cell->text == NULL && cell->tree == NULL && isnan (cell->number);
}

/* Returns: the unit in which people see @cell, with the multiplier in @factor */
const char *gn_cell_fit_unit (const GnCell *cell, double *factor);
/* Returns: (transfer full): its number times @factor, without a unit */
char *gn_cell_format_number (const GnCell *cell, double factor);

/* @cell arrives missing. Called from any thread. */
typedef void (*GnCellFunc) (gpointer data, gsize row, guint column, GnCell *cell);

#define GN_TYPE_TABLE (gn_table_get_type ())
G_DECLARE_FINAL_TYPE (GnTable, gn_table, GN, TABLE, GObject)

GnTable *gn_table_new (void);
GnTable *gn_table_new_with_columns (const GnColumn *columns, guint n_columns);

/* What the numbers are, for the head of a table written as text: a line, or several. */
void gn_table_add_caption (GnTable *self, const char *line);
/* Returns: (transfer none) (element-type utf8) */
GPtrArray *gn_table_get_captions (GnTable *self);

/* Copies @column. All columns come before the first cell. */
void gn_table_add_column (GnTable *self, const GnColumn *column);
void gn_table_add_columns (GnTable *self, const GnColumn *columns, guint n_columns);

/* Either append cells, row after row (NULL and NaN are missing; text is copied)... */
void gn_table_append_text (GnTable *self, const char *text);
void gn_table_append_number (GnTable *self, double number);
void gn_table_append_quantity (GnTable *self, double number, const char *unit);

/* ...or compute them on request. */
void gn_table_set_source (GnTable *self, gsize n_rows, GnCellFunc func, gpointer data,
                          GDestroyNotify destroy);

/* Once the rows are there, these choose the unit in which people see a column: one for all the
 * columns with these ids, which end with NULL and are read against each other; and one for each
 * column that has none yet. A column of unlike quantities gets none. */
void gn_table_share_unit (GnTable *self, const char *id, ...) G_GNUC_NULL_TERMINATED;
void gn_table_share_unit_from (GnTable *self, guint first_column, guint n_columns);
void gn_table_choose_units (GnTable *self);

/* The rows of all @tables (element-type GnTable), one table after the other, behind a first column
 * @key that holds the table's entry in @keys. Columns are matched by id; where a table lacks one,
 * its cells are missing. Returns: (transfer full) */
GnTable *gn_table_concatenate (GPtrArray *tables, const GnColumn *key, const double *keys);

guint gn_table_get_n_columns (GnTable *self);
const GnColumn *gn_table_get_column (GnTable *self, guint column);
/* Returns: the index of the column with @id, or GN_NONE */
guint gn_table_find_column (GnTable *self, const char *id);
gsize gn_table_get_n_rows (GnTable *self);
/* The cell has its column's unit and digits, unless it has its own. */
GnCell gn_table_get_cell (GnTable *self, gsize row, guint column);

/* Returns: (transfer full): the cell as a person reads it: printable, with its unit; a path gives
 * its last name, and a missing cell "" */
char *gn_table_format_cell (GnTable *self, gsize row, guint column);
