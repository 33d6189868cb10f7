/* Options declared once, in a table, and used everywhere: each row becomes a GObject property, a
 * command-line flag and a control in the window.
 *
 * A flag is a boolean property, a list is a string array, and every other kind is a string as a
 * user would type it in the C locale. NULL means "not set", so the consumer picks the default.
 */

#pragma once

#include <glib-object.h>

typedef enum
{
  GN_OPTION_FLAG,
  GN_OPTION_INTEGER,
  GN_OPTION_NUMBER,
  GN_OPTION_TEXT,
  GN_OPTION_CHOICE, /* one of GnOption.choices; the first is the default */
  GN_OPTION_LIST,   /* the flag may be repeated */
} GnOptionKind;

typedef enum
{
  GN_OPTION_IN_POPOVER, /* a rarely used control */
  GN_OPTION_IN_TOOLBAR, /* always in sight above the chart */
  GN_OPTION_IN_SIDEBAR, /* a list of the choices beside the chart, which is its key too */
  GN_OPTION_NO_CONTROL, /* set by clicking the chart, or only of use on the command line */
} GnOptionPlace;

typedef struct
{
  const char *value;
  const char *label;
} GnChoice;

/* Returns: the index of @value (nullable), or -1 */
int gn_find_choice (const GnChoice *choices, const char *value);
/* Returns: (transfer full): their values, with commas between */
char *gn_join_choices (const GnChoice *choices);

typedef enum
{
  GN_PIECE_TEXT,
  GN_PIECE_TICKS,        /* some of the choices that the result has for GnPiece.choices_of */
  GN_PIECE_ROUTINES,     /* some routines of the runs, or a pattern */
  GN_PIECE_FOR_EACH_RUN, /* a text for each picked run */
} GnPieceKind;

/* One part of a value that is spelled in a syntax, as NEW is of NEW=A,B. The window asks for each
 * part by itself. */
typedef struct
{
  const char *label; /* N_() */
  GnPieceKind kind;
  const char *before, *after; /* optional: what sets it off from the other parts */
  const char *joiner;         /* between several values; without one, each makes an item */
  const char *example;        /* optional */
  const char *choices_of;     /* optional: the option whose choices it may use */
  const GnChoice *choices;    /* optional: all that it can be */
  gboolean is_optional;
} GnPiece;

typedef struct
{
  const char *name; /* of the property and of the long flag */
  GnOptionKind kind;
  const char *label;       /* N_(): a control's short label, in header capitals */
  const char *help;        /* N_(): one sentence, for --help and tooltips */
  const char *placeholder; /* the argument in --help, such as "PATH"; a "PERCENT" may end in % */
  GnOptionPlace place;
  const GnChoice *choices; /* ends with { NULL }; labels are N_() */
  double min, max;         /* inclusive limits of a number, if they differ */
  char short_name;
  /* Optional: refuses a malformed value, or item of a list, saying what is expected. */
  gboolean (*check) (const char *text, GError **error);
  const char *alias; /* optional: a second long flag, as another tool spells it */
  /* Optional, N_(): it leaves data out, and this heads its values wherever that has to be said. */
  const char *filter;
  /* It states what the files cannot, such as the kind of scaling or the user's goal, and so holds
   * for the findings, and for every view with an option of its name. */
  gboolean is_premise;
  /* It says where the user looks, as a zoom does. Back returns to its earlier values, and a change
   * of it is no edit to undo or to save. */
  gboolean is_place;
  gboolean is_for_programs; /* it asks for output that programs read, and so is not translated */
  const GnPiece *pieces;    /* optional; ends with { NULL } */
} GnOption;

/* Whether its placeholder is "FILE" or "DIR". */
gboolean gn_option_takes_path (const GnOption *option);
/* Returns: (transfer full): a value, or an item of a list, as people read it: "New: A, B" */
char *gn_option_describe_item (const GnOption *option, const char *item);

#define GN_TYPE_OPTIONS (gn_options_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnOptions, gn_options, GN, OPTIONS, GObject)

struct _GnOptionsClass
{
  GObjectClass parent_class;

  /* Private. Kept, since GObject searches the properties of all classes to list those of one. */
  GParamSpec **pspecs;
  guint n_pspecs;
};

/* Call from class_init, as often as needed. @options must be static. Subclasses inherit them. */
void gn_options_class_install (GnOptionsClass *klass, const GnOption *options, guint n_options);

/* Returns: (transfer container) (element-type GnOption): in the order of installation */
GPtrArray *gn_options_list (GnOptions *self);
const GnOption *gn_options_find (GnOptions *self, const char *name);

/* Returns: (transfer full): an object of the same type and values, for use on another thread */
gpointer gn_options_copy (gpointer self);

/* Takes over the values of the options that @other has too. */
void gn_options_assign (GnOptions *self, GnOptions *other);
void gn_options_assign_one (GnOptions *self, GnOptions *other, const char *name);
/* Takes over the options that @other has set, and @self has not. */
void gn_options_take_defaults (GnOptions *self, GnOptions *other);
/* Likewise, but only the premises. */
void gn_options_take_premises (GnOptions *self, GnOptions *other);

/* Checks what a user typed and stores it; a list gains an item, and a flag takes "true" or
 * "false". Fails with G_OPTION_ERROR_BAD_VALUE. Setters notify only of a real change. */
gboolean gn_options_parse (GnOptions *self, const char *name, const char *typed, GError **error);
/* Adds @item to a list, or takes it out if it is there. */
void gn_options_toggle_item (gpointer self, const char *name, const char *item);
void gn_options_unset (GnOptions *self, const char *name);
gboolean gn_options_is_set (GnOptions *self, const char *name);

/* The getters take any GnOptions, to spare their many callers a cast. */
gboolean gn_options_get_flag (gpointer self, const char *name);
gint64 gn_options_get_integer (gpointer self, const char *name, gint64 fallback);
double gn_options_get_number (gpointer self, const char *name, double fallback);
/* Returns: (nullable): the value as typed */
const char *gn_options_get_text (gpointer self, const char *name);
/* Returns: an index into the option's choices, which a matching enum can name */
guint gn_options_get_choice (gpointer self, const char *name);
/* Returns: never NULL */
const char *const *gn_options_get_list (gpointer self, const char *name);

/* Sets G_OPTION_ERROR_BAD_VALUE. Returns: FALSE */
gboolean gn_refuse_value (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
