#include "config.h"

#include "cli/gn-common-options.h"

#include <glib/gi18n.h>

#include "model/gn-ranges.h"

struct _GnCommonOptions
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnCommonOptions, gn_common_options, GN_TYPE_OPTIONS)

/* In the order of GnRunOrder, except that the first leaves the order that --run gives. */
static const GnChoice sort_choices[] = {
  { "none", N_ ("As Given") },
  { "cores", N_ ("By Cores") },
  { "size", N_ ("By Payload Size") },
  { NULL },
};

static gboolean
check_repeats (const char *text, GError **error)
{
  return g_str_equal (text, GN_REPEATS_AUTO) || gn_ranges_check (text, error);
}

static const GnOption options[] = {
  {
      .name = "path",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Paths"),
      .help = N_ ("Another way to name a file or folder to read"),
      .placeholder = "PATH",
      .short_name = 'p',
  },
  {
      .name = "run",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Runs"),
      .help = N_ ("Pick and order runs, such as 5,2,7-9, by the numbers that “info” gives them"),
      .placeholder = "LIST",
      .short_name = 'r',
      .check = gn_ranges_check,
  },
  {
      .name = "repeats",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Repeats"),
      .help = N_ ("Group these runs, such as 0-4, into their mean, which takes the number of the "
                  "first; “auto” groups all that are repeats of one another"),
      .placeholder = "LIST",
      .check = check_repeats,
  },
  {
      .name = "baseline",
      .kind = GN_OPTION_INTEGER,
      .label = N_ ("Baseline"),
      .help = N_ ("The number of the run that others are compared with"),
      .placeholder = "N",
      .max = G_MAXINT32,
  },
  {
      .name = "select",
      .kind = GN_OPTION_INTEGER,
      .label = N_ ("Selected Run"),
      .help = N_ ("The number of the run that a summary or a report looks into; by default the one "
                  "with the most cores"),
      .placeholder = "N",
      .max = G_MAXINT32,
  },
  {
      .name = "only-last",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Only Last"),
      .help = N_ ("Keep only the last complete run of each file"),
  },
  {
      .name = "sort",
      .kind = GN_OPTION_CHOICE,
      .label = N_ ("Order"),
      .help = N_ ("Order the runs by their cores or their payload size; they keep their numbers"),
      .choices = sort_choices,
  },
  {
      .name = "label",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Labels"),
      .help = N_ ("Rename the first run, or else the next one"),
      .placeholder = "TEXT",
  },
  {
      .name = "show-skipped",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Show Skipped Files"),
      .help = N_ ("List the files in a folder that are not profiles"),
  },
  {
      .name = "output",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Output"),
      .help = N_ ("Write the figure (.pdf, .png, .svg) or the table (.csv, .json, .txt, .md, .dat) "
                  "to a file instead of printing"),
      .placeholder = "FILE",
      .short_name = 'o',
  },
  {
      .name = "help",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Help"),
      .help = N_ ("Show this help"),
      .short_name = 'h',
  },
  {
      .name = "version",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Version"),
      .help = N_ ("Show the version"),
  },
};

static void
gn_common_options_class_init (GnCommonOptionsClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_common_options_init (GnCommonOptions *self)
{
}

GnCommonOptions *
gn_common_options_new (void)
{
  return g_object_new (GN_TYPE_COMMON_OPTIONS, NULL);
}
