#include "config.h"

#include "app/help/gn-markdown.h"

#include <string.h>

#include "app/gn-widgets.h"

#define CODE_INDENT "    "
#define SHORT_CELL_CHARS 12
#define ZERO_WIDTH_SPACE "\u200b"

typedef struct
{
  char **line; /* the next one */
  GnLinkFilter can_follow;
} Reader;

static void append_inline (Reader *self, GString *markup, const char *text, const char *end);

static void
append_text (GString *markup, const char *text, const char *end)
{
  g_autofree char *escaped = g_markup_escape_text (text, end - text);

  g_string_append (markup, escaped);
}

/* A list of columns, as in "name,calls,unit", may wrap after its commas. */
static void
append_code (GString *markup, const char *text, const char *end)
{
  g_autoptr (GString) code = g_string_new_len (text, end - text);

  g_string_replace (code, ",", "," ZERO_WIDTH_SPACE, 0);
  append_text (markup, code->str, code->str + code->len);
}

/* These return what follows the span that begins at @text, or NULL if none does. */

static const char *
append_span (Reader *self, GString *markup, const char *text, const char *end, const char *mark,
             const char *tag)
{
  const char *start, *close;

  if (!g_str_has_prefix (text, mark))
    return NULL;
  start = text + strlen (mark);
  close = start < end ? g_strstr_len (start, end - start, mark) : NULL;
  if (close == NULL || (*mark == '*' && *start == ' '))
    return NULL;

  g_string_append_printf (markup, "<%s>", tag);
  if (*mark == '`')
    append_code (markup, start, close);
  else
    append_inline (self, markup, start, close);
  g_string_append_printf (markup, "</%s>", tag);
  return close + strlen (mark);
}

static const char *
append_link (Reader *self, GString *markup, const char *text, const char *end)
{
  const char *middle = *text == '[' ? memchr (text, ']', end - text) : NULL;
  const char *close =
      middle != NULL && middle[1] == '(' ? memchr (middle, ')', end - middle) : NULL;
  g_autofree char *target = close != NULL ? g_strndup (middle + 2, close - middle - 2) : NULL;

  if (close == NULL)
    return NULL;
  if (self->can_follow (target))
    {
      g_autofree char *escaped = g_markup_escape_text (target, -1);

      g_string_append_printf (markup, "<a href=\"%s\">", escaped);
    }
  append_inline (self, markup, text + 1, middle);
  if (self->can_follow (target))
    g_string_append (markup, "</a>");
  return close + 1;
}

static void
append_inline (Reader *self, GString *markup, const char *text, const char *end)
{
  while (text < end)
    {
      const char *next;

      if ((next = append_span (self, markup, text, end, "`", "tt")) == NULL &&
          (next = append_span (self, markup, text, end, "**", "b")) == NULL &&
          (next = append_span (self, markup, text, end, "*", "i")) == NULL &&
          (next = append_link (self, markup, text, end)) == NULL)
        {
          text += *text == '\\' && g_ascii_ispunct (text[1]) && text + 1 < end;
          next = MIN (text + 1 + strcspn (text + 1, "`*[\\"), end);
          append_text (markup, text, next);
        }
      text = next;
    }
}

static gboolean
link_activated_cb (GtkWidget *label, const char *target)
{
  return gtk_widget_activate_action (label, "manual.open", "s", target);
}

static GtkWidget *
paragraph_new (Reader *self, const char *text, const char *style_class)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  GtkWidget *label = gn_paragraph_new (NULL, style_class);

  append_inline (self, markup, text, text + strlen (text));
  gtk_widget_set_hexpand (label, TRUE);
  gtk_label_set_markup (GTK_LABEL (label), markup->str);
  g_signal_connect (label, "activate-link", G_CALLBACK (link_activated_cb), NULL);
  return label;
}

static GtkWidget *
read_heading (Reader *self)
{
  static const char *const styles[] = { "title-1", "title-3", "heading" };
  gsize level = strspn (*self->line, "#");
  const char *text = g_strchug (*self->line++ + level);
  GtkWidget *label = paragraph_new (self, text, styles[MIN (level, G_N_ELEMENTS (styles)) - 1]);
  g_autoptr (GString) anchor = g_string_new (NULL);

  for (; *text != '\0'; text++)
    if (g_ascii_isalnum (*text) || strchr (" -_", *text) != NULL)
      g_string_append_c (anchor, *text == ' ' ? '-' : g_ascii_tolower (*text));
  gtk_widget_set_name (label, anchor->str);
  return label;
}

static GtkWidget *
read_code (Reader *self)
{
  g_autoptr (GString) code = g_string_new (NULL);
  GtkWidget *label;

  for (;
       *self->line != NULL && (**self->line == '\0' || g_str_has_prefix (*self->line, CODE_INDENT));
       self->line++)
    g_string_append_printf (code, "%s\n",
                            *self->line + MIN (strlen (*self->line), strlen (CODE_INDENT)));
  label = gn_paragraph_new (g_strchomp (code->str), "monospace");
  gtk_widget_add_css_class (label, "card");
  gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  return label;
}

static GtkWidget *
read_table (Reader *self)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 8, NULL);

  gtk_widget_add_css_class (grid, "card");
  for (int row = 0; *self->line != NULL && **self->line == '|'; self->line++, row++)
    {
      g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", *self->line + 1, 0, 0);

      /* The second line only underlines the first, and nothing follows a line's last bar. */
      for (int column = 0; row != 1 && cells[column] != NULL && cells[column + 1] != NULL; column++)
        {
          g_autoptr (GString) text = g_string_new (g_strstrip (cells[column]));
          GtkWidget *cell;

          g_string_replace (text, "\\|", "|", 0);
          cell = paragraph_new (self, text->str, row == 0 ? "heading" : NULL);
          if (g_utf8_strlen (gtk_label_get_text (GTK_LABEL (cell)), -1) > SHORT_CELL_CHARS)
            gtk_label_set_width_chars (GTK_LABEL (cell), SHORT_CELL_CHARS);
          else
            g_object_set (cell, "wrap", FALSE, "hexpand", FALSE, NULL);
          gtk_grid_attach (GTK_GRID (grid), cell, column, row, 1, 1);
        }
    }
  return grid;
}

/* Returns: the length of the dash or the number with which @line begins an item, or 0 */
static gsize
measure_bullet (const char *line)
{
  gsize n_digits = strspn (line, G_CSET_DIGITS);

  if (n_digits > 0)
    return g_str_has_prefix (line + n_digits, ". ") ? n_digits + 1 : 0;
  return g_str_has_prefix (line, "- ") ? 1 : 0;
}

/* A paragraph, or one item of a list. */
static GtkWidget *
read_prose (Reader *self)
{
  gsize length = measure_bullet (*self->line);
  g_autofree char *bullet = length > 1 ? g_strndup (*self->line, length) : g_strdup ("•");
  g_autoptr (GString) text = g_string_new (g_strchug (*self->line++ + length));
  GtkWidget *item;

  for (; *self->line != NULL && **self->line != '\0' && measure_bullet (*self->line) == 0;
       self->line++)
    g_string_append_printf (text, " %s", g_strchug (*self->line));
  if (length == 0)
    return paragraph_new (self, text->str, NULL);

  item = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append (GTK_BOX (item),
                  g_object_new (GTK_TYPE_LABEL, "label", bullet, "yalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (item), paragraph_new (self, text->str, NULL));
  return item;
}

GtkWidget *
gn_markdown_new (const char *text, GnLinkFilter can_follow)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));
  Reader reader = { lines, can_follow };

  while (*reader.line != NULL)
    if (**reader.line == '\0' || g_str_has_prefix (*reader.line, "!["))
      reader.line++;
    else if (**reader.line == '#')
      gtk_box_append (box, read_heading (&reader));
    else if (**reader.line == '|')
      gtk_box_append (box, read_table (&reader));
    else if (g_str_has_prefix (*reader.line, CODE_INDENT))
      gtk_box_append (box, read_code (&reader));
    else
      gtk_box_append (box, read_prose (&reader));
  return GTK_WIDGET (box);
}
