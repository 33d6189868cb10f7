#include "config.h"

#include "io/gn-database.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-database-file.h"
#include "io/gn-file.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"

/* No row takes fewer bytes of a file. */
#define MIN_ROW_SIZE 4
/* A journal that is no larger has only a header. */
#define JOURNAL_HEADER_SIZE 32

struct _GnDatabase
{
  GnSource *source;
  GCancellable *cancellable;
  GnDatabaseFile *file; /* keeps the first failure */
  sqlite3 *connection;
  GPtrArray *tables;    /* utf8: those that are stored */
  GHashTable *is_table; /* by the lower-case name of each table and view: whether it is stored */
  char *warning;
};

struct _GnRows
{
  GnDatabase *database;
  sqlite3_stmt *statement; /* NULL after the last row */
  /* Pages that point to the same pages would yield rows without end. No sound table yields more
   * bytes than the file has, or twice that from UTF-16. */
  gint64 bytes_left;
  char *repaired;
};

static void fail (GnDatabase *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
fail (GnDatabase *self, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  if (self->file->error == NULL)
    gn_input_fail (&self->file->error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source),
                   0, "%s", cause);
}

/* SQLite's own message may quote the file. */
static void
fail_as_damaged (GnDatabase *self)
{
  fail (self, _ ("The database is damaged, or too new for SQLite %s"), sqlite3_libversion ());
}

static void
fail_as_computed (GnDatabase *self, const char *table)
{
  fail (self, _ ("The table “%s” is computed by SQL in the database, which Gnomon does not run"),
        table);
}

/* @format: as for sqlite3_mprintf(), where "%w" is a name between double quotes */
static GnRows *
query (GnDatabase *self, const char *format, ...)
{
  GnRows *rows = g_new0 (GnRows, 1);
  va_list args;
  char *sql;

  rows->database = self;
  rows->bytes_left = 2 * (gint64) self->file->size;
  if (format == NULL || self->file->error != NULL)
    return rows;
  va_start (args, format);
  sql = sqlite3_vmprintf (format, args);
  va_end (args);
  if (sqlite3_prepare_v2 (self->connection, sql, -1, &rows->statement, NULL) != SQLITE_OK)
    fail_as_damaged (self);
  sqlite3_free (sql);
  return rows;
}

void
gn_rows_free (GnRows *self)
{
  sqlite3_finalize (self->statement);
  g_free (self->repaired);
  g_free (self);
}

gboolean
gn_rows_next (GnRows *self)
{
  GError **failure = &self->database->file->error;
  int status;

  if (self->statement == NULL || *failure != NULL ||
      g_cancellable_set_error_if_cancelled (self->database->cancellable, failure))
    return FALSE;
  status = sqlite3_step (self->statement);
  self->bytes_left -= MIN_ROW_SIZE;
  if (status == SQLITE_ROW && self->bytes_left >= 0)
    return TRUE;
  if (status != SQLITE_DONE)
    fail_as_damaged (self->database);
  sqlite3_finalize (g_steal_pointer (&self->statement));
  return FALSE;
}

gboolean
gn_rows_is_null (GnRows *self, int column)
{
  return sqlite3_column_type (self->statement, column) == SQLITE_NULL;
}

gint64
gn_rows_get_integer (GnRows *self, int column)
{
  sqlite3_value *value = sqlite3_column_value (self->statement, column);

  return sqlite3_value_type (value) == SQLITE_INTEGER ? sqlite3_value_int64 (value) : GN_NO_INTEGER;
}

double
gn_rows_get_number (GnRows *self, int column)
{
  int type = sqlite3_column_type (self->statement, column);
  double number = type == SQLITE_INTEGER || type == SQLITE_FLOAT
                      ? sqlite3_column_double (self->statement, column)
                      : NAN;

  return isfinite (number) ? number : NAN;
}

const char *
gn_rows_get_text (GnRows *self, int column)
{
  sqlite3_value *value = sqlite3_column_value (self->statement, column);
  const char *text =
      sqlite3_value_type (value) == SQLITE_TEXT ? (const char *) sqlite3_value_text (value) : NULL;

  if (text == NULL || *text == '\0')
    return NULL;
  self->bytes_left -= sqlite3_value_bytes (value);
  if (g_utf8_validate (text, -1, NULL))
    return text;
  g_free (self->repaired);
  return self->repaired = g_utf8_make_valid (text, -1);
}

gboolean
gn_database_has_signature (const char *head, gsize length)
{
  return length >= sizeof GN_SQLITE_SIGNATURE &&
         memcmp (head, GN_SQLITE_SIGNATURE, sizeof GN_SQLITE_SIGNATURE) == 0;
}

/* An old SQLite lets a view pass for a table in the list of its schema. */
static int
authorize_cb (void *data, int action, const char *first, const char *second, const char *database,
              const char *view)
{
  return view == NULL ? SQLITE_OK : SQLITE_DENY;
}

static void
open_connection (GnDatabase *self)
{
  if (sqlite3_open_v2 ("input", &self->connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX,
                       self->file->vfs.zName) != SQLITE_OK)
    {
      fail_as_damaged (self);
      return;
    }
  sqlite3_limit (self->connection, SQLITE_LIMIT_LENGTH, GN_MAX_TEXT_SIZE);
  sqlite3_set_authorizer (self->connection, authorize_cb, NULL);
#if SQLITE_VERSION_NUMBER >= 3031000
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_drop_modules (self->connection, NULL);
#endif
  /* SQLite passes over a pragma that it does not know. */
  sqlite3_exec (self->connection, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
}

static void
read_schema (GnDatabase *self)
{
  g_autoptr (GnRows) rows = query (self, "SELECT name, sql LIKE 'CREATE TABLE %%' "
                                         "FROM sqlite_master WHERE type IN ('table', 'view')");

  while (gn_rows_next (rows))
    {
      const char *name = gn_rows_get_text (rows, 0);
      gboolean is_stored = gn_rows_get_integer (rows, 1) == 1;

      if (name != NULL &&
          g_hash_table_insert (self->is_table, g_ascii_strdown (name, -1),
                               GINT_TO_POINTER (is_stored)) &&
          is_stored)
        g_ptr_array_add (self->tables, g_strdup (name));
    }
}

static void
look_for_journal (GnDatabase *self, const char *suffix)
{
  g_autoptr (GFile) file = gn_file_follow_links (gn_source_get_file (self->source));
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *journal_uri = g_strconcat (uri, suffix, NULL);
  g_autoptr (GFile) journal = g_file_new_for_uri (journal_uri);
  g_autoptr (GFileInfo) info = g_file_query_info (journal, G_FILE_ATTRIBUTE_STANDARD_SIZE,
                                                  G_FILE_QUERY_INFO_NONE, self->cancellable, NULL);
  g_autofree char *cause = NULL;

  if (self->warning != NULL || info == NULL || g_file_info_get_size (info) <= JOURNAL_HEADER_SIZE)
    return;
  /* Translators: %s is the end of a file's name, such as -wal */
  cause = g_strdup_printf (_ ("The %s file beside it holds data that was not read; once the "
                              "profiler has ended, run “sqlite3 FILE vacuum” on the database"),
                           suffix);
  self->warning = gn_input_message (gn_source_get_name (self->source), 0, cause);
  if (self->tables->len == 0)
    fail (self, "%s", cause);
}

GnDatabase *
gn_database_open (GnSource *source, GError **error)
{
  GnDatabaseFile *file = gn_database_file_new (source, error);
  g_autoptr (GnDatabase) self = NULL;

  if (file == NULL)
    return NULL;
  self = g_new0 (GnDatabase, 1);
  self->source = source;
  self->cancellable = gn_source_get_cancellable (source);
  self->file = file;
  self->tables = g_ptr_array_new_with_free_func (g_free);
  self->is_table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  open_connection (self);
  read_schema (self);
  look_for_journal (self, "-wal");
  look_for_journal (self, "-journal");
  return gn_database_check (self, error) ? g_steal_pointer (&self) : NULL;
}

void
gn_database_free (GnDatabase *self)
{
  sqlite3_close (self->connection);
  gn_database_file_free (self->file);
  g_ptr_array_unref (self->tables);
  g_hash_table_unref (self->is_table);
  g_free (self->warning);
  g_free (self);
}

gboolean
gn_database_check (GnDatabase *self, GError **error)
{
  return gn_check_failure (self->file->error, error);
}

const char *
gn_database_get_warning (GnDatabase *self)
{
  return self->warning;
}

GPtrArray *
gn_database_list_tables (GnDatabase *self, const char *prefix)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < self->tables->len; i++)
    if (g_str_has_prefix (self->tables->pdata[i], prefix))
      g_ptr_array_add (names, self->tables->pdata[i]);
  return names;
}

/* @column: (nullable): NULL for any */
gboolean
gn_database_has_column (GnDatabase *self, const char *table, const char *column)
{
  enum
  {
    NAME = 1,
    HIDDEN = 6
  };
  /* Generated columns are younger than the pragma that tells them. */
  gboolean tells_hidden = sqlite3_libversion_number () >= 3026000;
  g_autofree char *key = g_ascii_strdown (table, -1);
  g_autoptr (GnRows) rows = NULL;
  gboolean is_found = FALSE;
  gpointer is_stored;

  if (!g_hash_table_lookup_extended (self->is_table, key, NULL, &is_stored))
    return FALSE;
  if (!is_stored)
    fail_as_computed (self, table);
  rows = query (self, "PRAGMA %s(\"%w\")", tells_hidden ? "table_xinfo" : "table_info", table);
  while (gn_rows_next (rows))
    {
      const char *name = gn_rows_get_text (rows, NAME);

      is_found |= column == NULL || (name != NULL && g_ascii_strcasecmp (name, column) == 0);
      if (tells_hidden && gn_rows_get_integer (rows, HIDDEN) != 0)
        fail_as_computed (self, table);
    }
  return is_found && self->file->error == NULL;
}

guint64
gn_database_count (GnDatabase *self, const char *table, guint64 limit)
{
  gint64 too_many = (gint64) (self->file->size / MIN_ROW_SIZE), n;
  g_autoptr (GnRows) rows = NULL;

  if (!gn_database_has_column (self, table, NULL))
    return 0;
  rows = query (self, "SELECT count(*) FROM (SELECT 1 FROM \"%w\" NOT INDEXED LIMIT %lld)", table,
                (long long) MIN (limit, (guint64) too_many));
  n = gn_rows_next (rows) ? gn_rows_get_integer (rows, 0) : 0;
  if (n < too_many)
    return n;
  fail_as_damaged (self);
  return 0;
}

GnRows *
gn_database_scan (GnDatabase *self, const char *table, const char *columns)
{
  g_auto (GStrv) names = g_strsplit (columns, " ", -1);
  g_autoptr (GString) list = g_string_new (NULL);

  if (!gn_database_has_column (self, table, NULL))
    return query (self, NULL);
  for (char **name = names; *name != NULL; name++)
    {
      const char *column = *name + (**name == '?');

      if (gn_database_has_column (self, table, column))
        g_string_append_printf (list, ",[%s]", column);
      else if (**name == '?')
        g_string_append (list, ",NULL");
      else
        fail (self, _ ("The table “%s” has no column “%s”"), table, column);
    }
  return query (self, "SELECT %s FROM \"%w\" NOT INDEXED", list->str + (list->len > 0), table);
}
