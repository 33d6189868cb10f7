#include "config.h"

#include "readers/perf/gn-perf-data.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "io/gn-input-error.h"

#define SIGNATURE_SIZE 8
/* A tracepoint prints its arguments, which may span lines, and by default no routine. */
#define FIELDS "+pid,+period,+ip,+sym,+dso,-trace"
#define MAX_COMPLAINT_SIZE 600

typedef struct
{
  GnSource *source;
  guint64 size;
} Progress;

gboolean
gn_perf_data_has_signature (const char *head, gsize length)
{
  return length >= SIGNATURE_SIZE && (memcmp (head, "PERFILE2", SIGNATURE_SIZE) == 0 ||
                                      memcmp (head, "2ELIFREP", SIGNATURE_SIZE) == 0);
}

/* "perf record --threads" and "--kcore" write a folder, in which "data" is only the start.
 * Returns: (transfer full) (nullable): an absolute path, which perf cannot take for an option */
static char *
find_input (GnSource *source)
{
  GFile *file = gn_source_get_file (source);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  g_autofree char *path = g_file_get_path (file);
  g_autofree char *folder = NULL;
  g_autofree char *part = NULL;
  g_autofree char *kernel = NULL;
  char head[SIGNATURE_SIZE];
  gsize length;

  if (path == NULL || stream == NULL ||
      !g_input_stream_read_all (G_INPUT_STREAM (stream), head, sizeof head, &length, NULL, NULL) ||
      !gn_perf_data_has_signature (head, length))
    return NULL;
  folder = g_path_get_dirname (path);
  part = g_build_filename (folder, "data.0", NULL);
  kernel = g_build_filename (folder, "kcore_dir", NULL);
  if (g_str_has_suffix (path, "/data") &&
      (g_file_test (part, G_FILE_TEST_EXISTS) || g_file_test (kernel, G_FILE_TEST_EXISTS)))
    return g_steal_pointer (&folder);
  return g_steal_pointer (&path);
}

/* Its complaints go to a file without a name, since a pipe that nobody reads would stall it.
 * Returns: (transfer full) (nullable), and then in @complaints a descriptor to close */
static GSubprocess *
start_perf (const char *input, int *complaints, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *path = NULL;
  GSubprocess *perf;

  if ((*complaints = g_file_open_tmp ("gnomon-XXXXXX", &path, error)) < 0)
    return NULL;
  g_unlink (path);
  g_subprocess_launcher_take_stderr_fd (launcher, dup (*complaints));
  /* Opening a file must not tell a server which programs it is about. */
  g_subprocess_launcher_setenv (launcher, "DEBUGINFOD_URLS", "", TRUE);
  perf = g_subprocess_launcher_spawn (launcher, error, "perf", "script", "--header",
                                      "--show-lost-events", "-F", FIELDS, "-i", input, NULL);
  if (perf == NULL)
    close (*complaints);
  return perf;
}

/* Closes @complaints. Returns: (transfer full): their end, on one line */
static char *
take_complaints (int complaints)
{
  char bytes[MAX_COMPLAINT_SIZE];
  off_t start = MAX (lseek (complaints, 0, SEEK_END) - MAX_COMPLAINT_SIZE, 0);
  gssize length = pread (complaints, bytes, sizeof bytes, start);
  g_autofree char *text = g_utf8_make_valid (bytes, MAX (length, 0));
  /* For each kind of event, perf remarks on those of FIELDS that do not apply to it. */
  g_auto (GStrv) words =
      g_regex_split_simple ("(?:^.*Ignoring\\.$|\\s)+", text, G_REGEX_MULTILINE, 0);

  close (complaints);
  return g_strstrip (g_strjoinv (" ", words));
}

static gboolean
fail_to_start (const char *name, const char *input, const GError *failure, GError **error)
{
  g_autofree char *shown = g_filename_display_name (input);
  g_autofree char *quoted = g_shell_quote (shown);

  if (g_error_matches (failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, name, 0,
                          _ ("This is a recording of perf, which is not installed; where it was "
                             "recorded, run “perf script --header -F +pid -i %s > perf.txt”, and "
                             "open perf.txt"),
                          quoted);
  return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, name, 0, _ ("“perf script” failed: %s"),
                        failure->message);
}

static void
progress_cb (double fraction, gpointer data)
{
  const Progress *progress = data;

  gn_source_report_progress (progress->source,
                             (guint64) (CLAMP (fraction, 0, 1) * (double) progress->size));
}

static gboolean
read_output (GnPerfRecording *recording, GSubprocess *perf, Progress *progress, GnPerfExtent extent,
             GError **error)
{
  GCancellable *cancellable = gn_source_get_cancellable (progress->source);
  g_autoptr (GnSource) output = gn_source_new_for_stream (
      g_subprocess_get_stdout_pipe (perf), gn_source_get_name (progress->source), cancellable);

  /* The kernel cuts a command's name at 15 bytes, even inside a character. */
  gn_source_set_lenient (output, TRUE);
  return gn_perf_recording_read (recording, output, extent, progress_cb, progress, error) &&
         (extent == GN_PERF_READ_SPAN || g_subprocess_wait (perf, cancellable, error));
}

gboolean
gn_perf_data_read (GnPerfRecording *recording, GnSource *source, guint64 size, GnPerfExtent extent,
                   GError **error)
{
  const char *name = gn_source_get_name (source);
  g_autofree char *input = find_input (source);
  g_autoptr (GSubprocess) perf = NULL;
  g_autoptr (GError) failure = NULL;
  g_autofree char *said = NULL;
  int complaints;

  if (input == NULL)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, name, 0,
                          _ ("perf reads only plain, local files; unpack or copy this recording"));
  if ((perf = start_perf (input, &complaints, &failure)) == NULL)
    return fail_to_start (name, input, failure, error);

  read_output (recording, perf, &(Progress){ source, size }, extent, &failure);
  g_subprocess_force_exit (perf);
  g_subprocess_wait (perf, NULL, NULL);
  said = take_complaints (complaints);
  if (failure != NULL || extent == GN_PERF_READ_SPAN)
    return gn_check_failure (failure, error);

  gn_source_report_progress (source, size);
  if (!g_subprocess_wait_check (perf, NULL, &failure) ||
      (recording->sums->len == 0 && *said != '\0'))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0, _ ("“perf script” failed: %s"),
                          *said != '\0' ? said : failure->message);
  if (strstr (said, "unexpected end") != NULL && recording->cut == NULL)
    gn_input_fail (&recording->cut, GN_INPUT_ERROR_CUT, name, 0, _ ("The file is cut short"));
  /* Most of what it says is of no consequence, such as notes on tracepoints. */
  if (strcasestr (said, "warning") != NULL)
    {
      g_autofree char *cause = g_strdup_printf (_ ("“perf script” says: %s"), said);

      g_ptr_array_add (recording->warnings, gn_input_message (name, 0, cause));
    }
  return TRUE;
}
