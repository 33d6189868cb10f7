#include "config.h"

#include "readers/gn-foreign.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-tar.h"

/* Enough for a header, and for the first lines of a report. */
#define MAX_MATCHED_SIZE 4096

/* A file is of the kind if any of the three fits. Patterns are those of g_pattern_match_simple().
 */
typedef struct
{
  const char *start; /* (nullable): its first bytes, which count only if it is no text */
  const char *name;  /* (nullable): a pattern for its name, which counts only if it is no text */
  const char *text;  /* (nullable): a pattern for its head */
  const char *advice;
} Kind;

#define NSYS_ADVICE                                                                                \
  N_ ("This is a report of Nsight Systems; run “nsys export --type sqlite” on it, and "        \
      "open the output")
#define NVPROF_ADVICE                                                                               \
  N_ ("This is a recording of nvprof; run “nvprof --csv --import-profile” on it, and open the " \
      "output")
#define PERFETTO_ADVICE                                                                            \
  N_ ("This is a binary trace of Perfetto; run “traceconv json” on it, and open the output")
#define OTF2_ADVICE                                                                                \
  N_ ("This is part of an OTF2 trace; run the program with SCOREP_ENABLE_PROFILING=true, and "     \
      "open profile.cubex")

static const Kind profilers[] = {
  { "NVIDIA Tegra Profiler Report", "*.nsys-rep", "NVIDIA Tegra Profiler Report*", NSYS_ADVICE },
  { NULL, "*.qdrep", NULL, NSYS_ADVICE },
  { NULL, "*.qdstrm", NULL,
    N_ ("This is a raw recording of Nsight Systems; import it with QdstrmImporter, and open the "
        "output of “nsys export --type sqlite”") },
  { "NVR", "*.ncu-rep", NULL,
    N_ ("This is a report of Nsight Compute; run “ncu --csv --import” on it, and open the "
        "output") },
  { NULL, NULL, "*  Section: *Metric Name  *Metric Value*",
    N_ ("This is the text of Nsight Compute; run ncu with --csv, and open that output") },
  { NULL, "*.nvprof", NULL, NVPROF_ADVICE },
  { NULL, "*.nvvp", NULL, NVPROF_ADVICE },
  { NULL, NULL, "*| NVIDIA-SMI *",
    N_ ("This is the status screen of nvidia-smi; record with “nvidia-smi "
        "--query-gpu=timestamp,power.draw --format=csv -lms 100”") },
  { NULL, "results.db", NULL,
    N_ ("This looks like a database of the old rocprof; open the results.csv beside it") },
  { NULL, "*.rpd", NULL,
    N_ ("This is a database of rocmProfileData; convert it with rpd2tracing.py, and open the "
        "JSON") },
  { NULL, NULL, "*\"rocprofiler-sdk-tool\"*",
    N_ ("This is the JSON of rocprofv3; record with “--output-format csv”, and open that folder") },
  { "SQLite format 3", NULL, NULL,
    N_ ("This is an SQLite database, but not one that Gnomon reads; open one from rocprofv3, or "
        "from “nsys export --type sqlite”") },
  { "gmon\x01", "gmon.out*", NULL,
    N_ ("This is the raw data of gprof; run “gprof PROGRAM gmon.out > report.txt”, and open the "
        "report") },
  { "\x03\x42OTF2", "*.otf2", NULL, OTF2_ADVICE },
  { NULL, "traces.def", NULL, OTF2_ADVICE },
  { "HPCRUN-", "*.hpcrun", NULL,
    N_ ("This is a raw measurement of HPCToolkit; run hpcstruct and then hpcprof on its folder, "
        "and open the database") },
  { "HPCPROF-", NULL, "*<?xml*HPCToolkitExperiment*",
    N_ ("This is part of an old HPCToolkit database; run the hpcprof of 2022.10 or later on the "
        "measurements, and open the new one") },
  { NULL, "*.p*f*trace", NULL, PERFETTO_ADVICE },
  { NULL, "perfetto-trace*.proto", NULL, PERFETTO_ADVICE },
};

#define PACKED_ADVICE N_ ("This file is packed in another way than with gzip; unpack it first")
#define PICTURE_ADVICE                                                                             \
  N_ ("This is a picture or a document, not a profile; open the data that it was made from")

/* These are looked for only in a file that no reader takes. */
static const Kind others[] = {
  { NULL, NULL, "*Total Time (ns)*Instances*",
    N_ ("This is a report of nsys in another form; make it again with “--format csv”") },
  { NULL, NULL, "*\"nodes\"*\"callFrame\"*",
    N_ ("This is a CPU profile of Node or Chrome; open it in speedscope, and export it from "
        "there") },
  { "PK\x03\x04", NULL, NULL,
    N_ ("This is a zip archive or a spreadsheet; unpack it, or save the sheet as CSV") },
  { "\xfd"
    "7zXZ",
    NULL, NULL, PACKED_ADVICE },
  { "\x28\xb5\x2f\xfd", NULL, NULL, PACKED_ADVICE },
  { "BZh", NULL, NULL, PACKED_ADVICE },
  { "\x7f"
    "ELF",
    NULL, NULL,
    N_ ("This is a program, not a profile; run it under a profiler, and open what that writes") },
  { "%PDF-", NULL, "%PDF-*", PICTURE_ADVICE },
  { "\x89PNG", NULL, "*<svg*", PICTURE_ADVICE },
};

static gboolean
is_text (const GnProbe *probe)
{
  return strlen (probe->head) == probe->length;
}

/* Returns: (nullable) */
static const char *
find_advice (const GnProbe *probe, const Kind *kinds, gsize n_kinds)
{
  /* Patterns are matched by character, so they need valid UTF-8. */
  g_autofree char *name = g_utf8_make_valid (probe->basename, -1);
  g_autofree char *text =
      is_text (probe) ? g_utf8_make_valid (probe->head, MIN (probe->length, MAX_MATCHED_SIZE))
                      : NULL;

  for (const Kind *kind = kinds; kind < kinds + n_kinds; kind++)
    if ((kind->start != NULL && text == NULL && g_str_has_prefix (probe->head, kind->start)) ||
        (kind->name != NULL && text == NULL && g_pattern_match_simple (kind->name, name)) ||
        (kind->text != NULL && text != NULL && g_pattern_match_simple (kind->text, text)))
      return _ (kind->advice);
  return NULL;
}

const char *
gn_foreign_identify (const GnProbe *probe)
{
  return find_advice (probe, profilers, G_N_ELEMENTS (profilers));
}

static gboolean
is_table (const char *text)
{
  const char *second = text + strcspn (text, "\r\n");

  second += strspn (second, "\r\n");
  for (const char *separator = ",;\t"; *separator != '\0'; separator++)
    if (memchr (text, *separator, second - text) != NULL &&
        memchr (second, *separator, strcspn (second, "\r\n")) != NULL)
      return TRUE;
  return FALSE;
}

const char *
gn_foreign_describe (const GnProbe *probe)
{
  const char *advice = find_advice (probe, others, G_N_ELEMENTS (others));
  const char *start = probe->head + strspn (probe->head, " \t\r\n");

  if (advice != NULL)
    return advice;
  if (gn_tar_has_signature (probe->head, probe->length))
    return _ ("This is a tar archive; unpack it, and open the folder");
  if (!is_text (probe))
    return _ ("This is binary data, but not a profile in a known format");
  if (*start == '{' ||
      (*start == '[' && strchr ("{[\"", start[1 + strspn (start + 1, " \t\r\n")]) != NULL))
    return _ ("This is JSON, but not a profile in a known format");
  if (*start == '<')
    return _ ("This is XML or HTML, but not a profile in a known format");
  return is_table (start) ? _ ("This is a table, but not a profile in a known format")
                          : _ ("This is text, but not a profile in a known format");
}

char *
gn_foreign_refer_to_manual (const char *message)
{
  /* Translators: %s is a message about a file. The manual is in English. */
  return g_strdup_printf (_ ("%s; the manual lists the formats, in opening.md"), message);
}
