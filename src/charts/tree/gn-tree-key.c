#include "config.h"

#include "charts/tree/gn-tree-key.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "charts/scene/gn-scene-private.h"
#include "charts/tree/gn-tree-tooltip.h"
#include "model/gn-text.h"

#define N_TRIALS 4
#define MAX_NAME_CHARS 44
#define MIN_CUT_CHARS 9
#define LETTER_SCALE 0.8
/* Of the area, the most that the key takes. */
#define SIDE_SHARE 0.56
#define FOOT_SHARE 0.4
#define NEARLY_ALL 0.95

/* "I" would be taken for a line. */
static const char letters[][2] = { "A", "B", "C", "D", "E", "F", "G", "H", "J", "K", "L", "M" };

/* A routine, or its self value, wherever it is drawn. */
typedef struct
{
  guint32 group;
  GnTreeValues *values;
  GnSpan span; /* the widest that is in question */
  guint32 root;
  GnSpanColor color;
  gboolean needs_letter;
  gboolean has_namesakes; /* which carry its letter too, but have shares of their own */
} Entry;

struct _GnTreeKey
{
  GArray *listed; /* Entry */
  GArray *found;  /* Entry: what the chart has told of */
};

/* Where the key is, and what it leaves. */
typedef struct
{
  GnLegendPlace place;
  guint n_entries;
  GnRect rest;
} Fit;

typedef struct
{
  GnScene *scene;
  GnRect area;
  GnTreeKeyFlags flags;
} Layout;

static Entry *
entry_at (GArray *entries, guint index)
{
  return &g_array_index (entries, Entry, index);
}

static double
width_of (const GnSpan *span)
{
  return span->end - span->start;
}

static Entry *
find_entry (GArray *entries, const Entry *like)
{
  for (guint i = 0; i < entries->len; i++)
    if (entry_at (entries, i)->group == like->group &&
        entry_at (entries, i)->span.is_self == like->span.is_self)
      return entry_at (entries, i);
  return NULL;
}

static Entry
make_entry (GnTreeValues *values, GArray *spans, guint index, const GnSpanColor *color,
            gboolean needs_letter)
{
  GnSpan span = g_array_index (spans, GnSpan, index);

  return (Entry){ values->nodes[span.node].name,         values, span,
                  g_array_index (spans, GnSpan, 0).node, *color, needs_letter };
}

static void
merge_entry (GArray *entries, Entry entry)
{
  Entry *known = find_entry (entries, &entry);
  Entry lesser = entry;

  if (known == NULL)
    {
      g_array_append_val (entries, entry);
      return;
    }
  if (width_of (&entry.span) > width_of (&known->span))
    {
      lesser = *known;
      *known = entry;
    }
  known->has_namesakes |= lesser.needs_letter;
  known->needs_letter |= lesser.needs_letter;
}

void
gn_tree_key_note_named (GnTreeKey *self, GnTreeValues *values, GArray *spans, guint index,
                        const GnSpanColor *color)
{
  if (self != NULL && color->is_key)
    merge_entry (self->found, make_entry (values, spans, index, color, FALSE));
}

/* Returns: "" if @entry, one of @entries, has none */
static const char *
get_letter (GArray *entries, const Entry *entry)
{
  guint n_before = 0;

  for (const Entry *other = entry_at (entries, 0); other < entry; other++)
    n_before += other->needs_letter;
  return entry->needs_letter ? letters[n_before] : "";
}

const char *
gn_tree_key_ask_letter (GnTreeKey *self, GnTreeValues *values, GArray *spans, guint index,
                        const GnSpanColor *color)
{
  Entry entry = make_entry (values, spans, index, color, TRUE);
  const Entry *listed;

  if (self == NULL)
    return NULL;
  merge_entry (self->found, entry);
  listed = find_entry (self->listed, &entry);
  return listed != NULL && listed->needs_letter ? get_letter (self->listed, listed) : NULL;
}

GnLabel *
gn_tree_letter_new (GnScene *scene, const char *letter, GnColor fill)
{
  return gn_label_new (scene, letter != NULL ? letter : "H",
                       (GnFont){ LETTER_SCALE, TRUE, gn_color_for_text_on (fill) });
}

char *
gn_span_dup_name (const GnSpan *self, GnTreeValues *values, GnScene *scene, gboolean *is_typed)
{
  const char *own = gn_tree_values_get_name (values, self->node);
  g_autofree char *key = gn_text_readable (own);
  const char *typed = gn_figure_get_for (gn_scene_get_figure (scene), "rename", key);

  *is_typed = typed != NULL;
  if (self->is_self)
    /* Translators: %s is a routine, without what it calls */
    return g_strdup_printf (_ ("%s (self)"), typed != NULL ? typed : key);
  return g_strdup (typed != NULL ? typed : own);
}

gboolean
gn_label_is_cut (const GnLabel *label, const char *name)
{
  const char *text = gn_label_get_text (label);

  return strstr (text, "…") != NULL && strcmp (text, name) != 0;
}

/* One that only its number tells from others must say more. */
gboolean
gn_label_says_enough (const GnLabel *label)
{
  const char *text = gn_label_get_text (label);

  return g_utf8_strlen (text, -1) >= MIN_CUT_CHARS * (strstr (text, " #") != NULL ? 2 : 1);
}

/* Returns: (transfer full) (nullable): its share, or its change */
static char *
dup_detail (const Layout *layout, const Entry *entry)
{
  GnTreeValues *values = entry->values;
  guint32 node = entry->span.node;

  if (entry->has_namesakes || layout->flags & GN_TREE_KEY_NO_SHARES)
    return NULL;
  if (values->changes != NULL)
    return (entry->span.is_self ? gn_tree_format_self : gn_tree_format_node) (values, node);
  return gn_tree_format_percent (
      values, (entry->span.is_self ? values->exclusive : values->inclusive)[node], entry->root);
}

/* Returns: what is left of the layout's area */
static GnRect
add_legend (const Layout *layout, GnScene *scene, GArray *entries, GnLegendPlace place)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) details = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) short_names = NULL;
  GnLegendEntry rows[G_N_ELEMENTS (letters)] = { 0 };
  gboolean has_letters = FALSE;
  GnRect area = layout->area;

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = entry_at (entries, i);

      g_ptr_array_add (names,
                       gn_span_dup_name (&entry->span, entry->values, scene, &rows[i].is_typed));
      g_ptr_array_add (details, dup_detail (layout, entry));
      has_letters |= entry->needs_letter;
    }
  short_names = gn_names_shorten (names, MAX_NAME_CHARS);
  for (guint i = 0; i < entries->len; i++)
    {
      rows[i].group = entry_at (entries, i)->group;
      rows[i].name = short_names->pdata[i];
      rows[i].detail = details->pdata[i];
      rows[i].style.fill = entry_at (entries, i)->color.fill;
      rows[i].letter = has_letters ? get_letter (entries, entry_at (entries, i)) : NULL;
    }
  gn_legend_add (scene, place, rows, entries->len,
                 fmax (SIDE_SHARE * area.width, area.width - area.height), &area);
  return area;
}

static GnScene *
trial_new (const Layout *layout)
{
  GnScene *trial = gn_scene_new (&layout->scene->canvas);

  trial->figure = layout->scene->figure;
  return trial;
}

static int
compare_widths (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (width_of (&((const Entry *) b)->span), width_of (&((const Entry *) a)->span));
}

static int
compare_needs (gconstpointer a, gconstpointer b)
{
  int order = ((const Entry *) b)->needs_letter - ((const Entry *) a)->needs_letter;

  return order != 0 ? order : compare_widths (a, b);
}

/* Returns: (transfer full): the first @count of @wanted, the widest first */
static GArray *
take_first (GArray *wanted, guint count)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_append_vals (entries, wanted->data, count);
  g_array_sort (entries, compare_widths);
  return entries;
}

static guint
count_letters (GArray *entries, guint n_entries)
{
  guint count = 0;

  for (guint i = 0; i < n_entries; i++)
    count += entry_at (entries, i)->needs_letter;
  return count;
}

/* As many of @wanted as fit at @place with whole names. Unasked, branches that show their own names
 * take only room that the letters take anyway, or that a circle cannot use. */
static Fit
fit_at (const Layout *layout, GArray *wanted, GnLegendPlace place)
{
  gboolean is_asked = gn_figure_get_legend (layout->scene->figure) != GN_LEGEND_AUTO;
  guint n_letters = count_letters (wanted, wanted->len);

  for (guint count = is_asked || place == GN_LEGEND_RIGHT ? wanted->len : n_letters; count > 0;
       count--)
    {
      g_autoptr (GnScene) trial = trial_new (layout);
      g_autoptr (GArray) entries = take_first (wanted, count);
      GnRect rest = add_legend (layout, trial, entries, place);

      gn_scene_add_inner_legend (trial, 0, rest);
      if (!trial->is_cramped && rest.height >= (1 - FOOT_SHARE) * layout->area.height &&
          (is_asked || n_letters > 0 || rest.width >= NEARLY_ALL * rest.height))
        return (Fit){ place, count, rest };
    }
  return (Fit){ place, 0, layout->area };
}

static double
get_diameter (GnRect area)
{
  return fmin (area.width, area.height);
}

static gboolean
may_stand_beside (const Layout *layout)
{
  return gn_figure_get_legend (layout->scene->figure) == GN_LEGEND_AUTO &&
         layout->flags & GN_TREE_KEY_ROUND && layout->area.width >= 1.2 * layout->area.height;
}

static Fit
fit_key (const Layout *layout, GArray *wanted)
{
  GnLegendPlace place = gn_figure_get_legend (layout->scene->figure);
  Fit below = fit_at (layout, wanted, place == GN_LEGEND_AUTO ? GN_LEGEND_BELOW : place), beside;

  if (!may_stand_beside (layout))
    return below;
  beside = fit_at (layout, wanted, GN_LEGEND_RIGHT);
  /* A few more letters are not worth a much smaller circle. */
  return get_diameter (beside.rest) * sqrt (1 + count_letters (wanted, beside.n_entries)) >=
                 NEARLY_ALL * get_diameter (below.rest) * sqrt (1 + below.n_entries)
             ? beside
             : below;
}

/* Returns: (transfer full): of @found, what deserves a place, the most needed first */
static GArray *
list_wanted (GArray *found)
{
  GArray *wanted = take_first (found, found->len);

  g_array_sort (wanted, compare_needs);
  g_array_set_size (wanted, MIN (wanted->len, G_N_ELEMENTS (letters)));
  return wanted;
}

static void
draw_on_trial (const Layout *layout, GnTreeKey *key, Fit fit, GnTreeDrawFunc draw,
               gconstpointer chart)
{
  g_autoptr (GnScene) trial = trial_new (layout);

  g_array_set_size (key->found, 0);
  draw (chart, trial, fit.rest, key);
}

/* What needed a letter once keeps its place, or the trials might go round in a circle. */
static void
remember (GArray *needed, GArray *found)
{
  for (guint i = 0; i < found->len; i++)
    {
      Entry *known = find_entry (needed, entry_at (found, i));

      if (known == NULL)
        g_array_append_val (needed, *entry_at (found, i));
      else if (entry_at (found, i)->needs_letter)
        *known = *entry_at (found, i);
    }
}

/* An entry that no span answers to would be looked for in vain. */
static void
keep_found (GnTreeKey *key)
{
  for (guint i = key->listed->len; i-- > 0;)
    {
      const Entry *found = find_entry (key->found, entry_at (key->listed, i));

      if (found != NULL)
        *entry_at (key->listed, i) = *found;
      else
        g_array_remove_index (key->listed, i);
    }
}

void
gn_tree_key_lay_out (GnScene *scene, GnRect area, GnTreeKeyFlags flags, GnTreeDrawFunc draw,
                     gconstpointer chart)
{
  Layout layout = { scene, area, flags };
  Fit fit = { .rest = area };
  g_autoptr (GArray) needed = g_array_new (FALSE, FALSE, sizeof (Entry));
  gboolean is_short = FALSE;
  GnTreeKey key;
  GnRect rest;

  if (scene->canvas.on_screen || gn_figure_get_legend (scene->figure) == GN_LEGEND_NONE ||
      scene->inner_legend != NULL)
    {
      draw (chart, scene, area, NULL);
      return;
    }

  key.listed = g_array_new (FALSE, FALSE, sizeof (Entry));
  key.found = g_array_new (FALSE, FALSE, sizeof (Entry));
  draw_on_trial (&layout, &key, fit, draw, chart);
  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (GArray) wanted = NULL;
      GnRect before = fit.rest;

      remember (needed, key.found);
      wanted = list_wanted (needed);
      fit = fit_key (&layout, wanted);
      is_short = fit.n_entries < wanted->len && entry_at (wanted, fit.n_entries)->needs_letter;
      g_array_unref (key.listed);
      key.listed = take_first (wanted, fit.n_entries);
      if (fit.rest.width == before.width && fit.rest.height == before.height)
        break;
      draw_on_trial (&layout, &key, fit, draw, chart);
    }
  keep_found (&key);
  /* In smaller type, the key would leave a larger circle. */
  if (is_short ||
      (may_stand_beside (&layout) && get_diameter (fit.rest) < NEARLY_ALL * area.height))
    gn_scene_set_cramped (scene);

  rest = add_legend (&layout, scene, key.listed, fit.place);
  rest.width = fmin (rest.width, fit.rest.width);
  rest.height = fmin (rest.height, fit.rest.height);
  draw (chart, scene, rest, &key);
  g_array_unref (key.listed);
  g_array_unref (key.found);
}
