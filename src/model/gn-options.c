#include "config.h"

#include "model/gn-options.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/gn-text.h"

typedef struct
{
  GHashTable *values; /* option name -> GStrv, for the options that are set */
} GnOptionsPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GnOptions, gn_options, G_TYPE_OBJECT)

static GQuark
declaration_quark (void)
{
  return g_quark_from_static_string ("GnOption");
}

static const GnOption *
option_of (GParamSpec *pspec)
{
  return g_param_spec_get_qdata (pspec, declaration_quark ());
}

static const char *const *
lookup (GnOptions *self, const char *name)
{
  GnOptionsPrivate *priv = gn_options_get_instance_private (self);

  g_return_val_if_fail (gn_options_find (self, name) != NULL, NULL);

  return g_hash_table_lookup (priv->values, name);
}

static gboolean
same_items (const char *const *a, const char *const *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  for (; *a != NULL && *b != NULL; a++, b++)
    if (strcmp (*a, *b) != 0)
      return FALSE;
  return *a == *b;
}

static void
store (GnOptions *self, const GnOption *option, const char *const *items)
{
  GnOptionsPrivate *priv = gn_options_get_instance_private (self);

  if (items != NULL && items[0] == NULL)
    items = NULL;
  if (same_items (items, lookup (self, option->name)))
    return;

  if (items == NULL)
    g_hash_table_remove (priv->values, option->name);
  else
    g_hash_table_insert (priv->values, (char *) option->name, g_strdupv ((char **) items));
  g_object_notify (G_OBJECT (self), option->name);
}

static void
store_one (GnOptions *self, const GnOption *option, const char *text)
{
  const char *items[] = { text, NULL };

  store (self, option, items);
}

static void
gn_options_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const GnOption *option = option_of (pspec);

  if (option->kind == GN_OPTION_FLAG)
    g_value_set_boolean (value, gn_options_get_flag (object, option->name));
  else if (option->kind == GN_OPTION_LIST)
    g_value_set_boxed (value, lookup (GN_OPTIONS (object), option->name));
  else
    g_value_set_string (value, gn_options_get_text (object, option->name));
}

static void
gn_options_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GnOptions *self = GN_OPTIONS (object);
  const GnOption *option = option_of (pspec);

  if (option->kind == GN_OPTION_FLAG)
    store_one (self, option, g_value_get_boolean (value) ? "true" : NULL);
  else if (option->kind == GN_OPTION_LIST)
    store (self, option, g_value_get_boxed (value));
  else
    store_one (self, option, g_value_get_string (value));
}

static void
gn_options_finalize (GObject *object)
{
  GnOptionsPrivate *priv = gn_options_get_instance_private (GN_OPTIONS (object));

  g_hash_table_unref (priv->values);

  G_OBJECT_CLASS (gn_options_parent_class)->finalize (object);
}

static void
gn_options_class_init (GnOptionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_options_finalize;
}

static void
gn_options_init (GnOptions *self)
{
  GnOptionsPrivate *priv = gn_options_get_instance_private (self);

  priv->values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_strfreev);
}

static GParamSpec *
param_spec_for (const GnOption *option)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  if (option->kind == GN_OPTION_FLAG)
    return g_param_spec_boolean (option->name, option->label, option->help, FALSE, flags);
  if (option->kind == GN_OPTION_LIST)
    return g_param_spec_boxed (option->name, option->label, option->help, G_TYPE_STRV, flags);
  return g_param_spec_string (option->name, option->label, option->help, NULL, flags);
}

void
gn_options_class_install (GnOptionsClass *klass, const GnOption *options, guint n_options)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GnOptionsClass *parent = g_type_class_peek_parent (klass);

  object_class->get_property = gn_options_get_property;
  object_class->set_property = gn_options_set_property;
  for (guint i = 0; i < n_options; i++)
    {
      GParamSpec *pspec = param_spec_for (&options[i]);

      g_param_spec_set_qdata (pspec, declaration_quark (), (gpointer) &options[i]);
      /* GObject lists properties by their id, so counting up keeps the order of installation. */
      g_object_class_install_property (object_class, klass->n_pspecs + i + 1, pspec);
    }

  if (klass->pspecs != parent->pspecs)
    g_free (klass->pspecs);
  klass->pspecs = g_object_class_list_properties (object_class, &klass->n_pspecs);
}

GPtrArray *
gn_options_list (GnOptions *self)
{
  const GnOptionsClass *klass = GN_OPTIONS_GET_CLASS (self);
  GPtrArray *options = g_ptr_array_sized_new (klass->n_pspecs);

  for (guint i = 0; i < klass->n_pspecs; i++)
    g_ptr_array_add (options, (gpointer) option_of (klass->pspecs[i]));
  return options;
}

const GnOption *
gn_options_find (GnOptions *self, const char *name)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (self), name);

  return pspec != NULL ? option_of (pspec) : NULL;
}

void
gn_options_assign_one (GnOptions *self, GnOptions *other, const char *name)
{
  store (self, gn_options_find (self, name), lookup (other, name));
}

void
gn_options_assign (GnOptions *self, GnOptions *other)
{
  g_autoptr (GPtrArray) options = gn_options_list (self);

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = g_ptr_array_index (options, i);

      if (gn_options_find (other, option->name) != NULL)
        gn_options_assign_one (self, other, option->name);
    }
}

static void
take_unset (GnOptions *self, GnOptions *other, gboolean only_premises)
{
  g_autoptr (GPtrArray) options = gn_options_list (other);

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = g_ptr_array_index (options, i);
      const GnOption *own = gn_options_find (self, option->name);

      if (own != NULL && !gn_options_is_set (self, own->name) &&
          (!only_premises || (option->is_premise && own->is_premise)))
        gn_options_assign_one (self, other, own->name);
    }
}

void
gn_options_take_defaults (GnOptions *self, GnOptions *other)
{
  take_unset (self, other, FALSE);
}

void
gn_options_take_premises (GnOptions *self, GnOptions *other)
{
  take_unset (self, other, TRUE);
}

gpointer
gn_options_copy (gpointer self)
{
  GnOptions *copy = g_object_new (G_OBJECT_TYPE (self), NULL);

  gn_options_assign (copy, self);
  return copy;
}

static gboolean
check_number (const GnOption *option, const char *text, GError **error)
{
  gboolean whole = option->kind == GN_OPTION_INTEGER;
  char *end;
  double value = whole ? (double) g_ascii_strtoll (text, &end, 10) : g_ascii_strtod (text, &end);

  if (end == text || *end != '\0' || !isfinite (value))
    return gn_refuse_value (
        error, whole ? _ ("“%s” is not a whole number") : _ ("“%s” is not a number such as 2.5"),
        text);
  if (option->min != option->max && (value < option->min || value > option->max))
    return gn_refuse_value (error, _ ("%s is not between %.10g and %.10g"), text, option->min,
                            option->max);
  return TRUE;
}

int
gn_find_choice (const GnChoice *choices, const char *value)
{
  for (int i = 0; value != NULL && choices[i].value != NULL; i++)
    if (g_str_equal (choices[i].value, value))
      return i;
  return -1;
}

char *
gn_join_choices (const GnChoice *choices)
{
  GString *values = g_string_new (NULL);

  for (const GnChoice *choice = choices; choice->value != NULL; choice++)
    g_string_append_printf (values, "%s%s", choice > choices ? ", " : "", choice->value);
  return g_string_free (values, FALSE);
}

static gboolean
check_choice (const GnOption *option, const char *text, GError **error)
{
  g_autofree char *valid = NULL;

  if (gn_find_choice (option->choices, text) >= 0)
    return TRUE;
  valid = gn_join_choices (option->choices);
  return gn_refuse_value (error, _ ("“%s” is not one of: %s"), text, valid);
}

static void
append_item (GnOptions *self, const GnOption *option, const char *text)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  for (const char *const *item = gn_options_get_list (self, option->name); *item != NULL; item++)
    g_ptr_array_add (items, (char *) *item);
  g_ptr_array_add (items, (char *) text);
  g_ptr_array_add (items, NULL);
  store (self, option, (const char *const *) items->pdata);
}

/* Returns: (transfer full): @typed, without the sign that a percentage may end in */
static char *
drop_percent_sign (const GnOption *option, const char *typed)
{
  if (g_strcmp0 (option->placeholder, "PERCENT") == 0 && g_str_has_suffix (typed, "%") &&
      typed[1] != '\0')
    return g_strchomp (g_strndup (typed, strlen (typed) - 1));
  return g_strdup (typed);
}

gboolean
gn_options_parse (GnOptions *self, const char *name, const char *typed, GError **error)
{
  const GnOption *option = gn_options_find (self, name);
  g_autofree char *text = NULL;

  g_return_val_if_fail (option != NULL && typed != NULL, FALSE);

  text = drop_percent_sign (option, typed);
  if ((option->kind == GN_OPTION_INTEGER || option->kind == GN_OPTION_NUMBER) &&
      !check_number (option, text, error))
    return FALSE;
  if (option->kind == GN_OPTION_CHOICE && !check_choice (option, text, error))
    return FALSE;
  if (option->check != NULL && !option->check (text, error))
    return FALSE;

  if (option->kind == GN_OPTION_LIST)
    append_item (self, option, text);
  else if (option->kind == GN_OPTION_FLAG)
    store_one (self, option, strcmp (text, "true") == 0 ? text : NULL);
  else
    store_one (self, option, text);
  return TRUE;
}

void
gn_options_toggle_item (gpointer self, const char *name, const char *item)
{
  const char *const *items = gn_options_get_list (self, name);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  if (!g_strv_contains (items, item))
    {
      append_item (self, gn_options_find (self, name), item);
      return;
    }

  for (; *items != NULL; items++)
    if (strcmp (*items, item) != 0)
      g_ptr_array_add (others, (char *) *items);
  g_ptr_array_add (others, NULL);
  store (self, gn_options_find (self, name), (const char *const *) others->pdata);
}

void
gn_options_unset (GnOptions *self, const char *name)
{
  const GnOption *option = gn_options_find (self, name);

  g_return_if_fail (option != NULL);

  store (self, option, NULL);
}

gboolean
gn_options_is_set (GnOptions *self, const char *name)
{
  return lookup (self, name) != NULL;
}

gboolean
gn_options_get_flag (gpointer self, const char *name)
{
  return gn_options_is_set (self, name);
}

const char *
gn_options_get_text (gpointer self, const char *name)
{
  return gn_options_get_list (self, name)[0];
}

gint64
gn_options_get_integer (gpointer self, const char *name, gint64 fallback)
{
  const char *text = gn_options_get_text (self, name);

  return text != NULL ? g_ascii_strtoll (text, NULL, 10) : fallback;
}

double
gn_options_get_number (gpointer self, const char *name, double fallback)
{
  const char *text = gn_options_get_text (self, name);

  return text != NULL ? g_ascii_strtod (text, NULL) : fallback;
}

guint
gn_options_get_choice (gpointer self, const char *name)
{
  const GnOption *option = gn_options_find (self, name);
  const char *text = gn_options_get_text (self, name);

  g_return_val_if_fail (option != NULL && option->choices != NULL, 0);

  return MAX (gn_find_choice (option->choices, text), 0);
}

const char *const *
gn_options_get_list (gpointer self, const char *name)
{
  static const char *const empty[] = { NULL };
  const char *const *items = lookup (self, name);

  return items != NULL ? items : empty;
}

gboolean
gn_option_takes_path (const GnOption *option)
{
  return g_strcmp0 (option->placeholder, "FILE") == 0 ||
         g_strcmp0 (option->placeholder, "DIR") == 0;
}

char *
gn_option_describe_item (const GnOption *option, const char *item)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const GnPiece *piece = option->pieces; piece != NULL && piece->label != NULL; piece++)
    {
      const char *end = piece->after != NULL ? strstr (item, piece->after) : NULL;

      if (end != NULL)
        {
          g_string_append (g_string_append_len (text, item, end - item), ": ");
          item = end + strlen (piece->after);
        }
      else if (piece->joiner != NULL)
        {
          g_auto (GStrv) values = g_strsplit (item, piece->joiner, -1);

          for (guint i = 0; values[i] != NULL; i++)
            g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                                    *values[i] != '\0' ? values[i] : "–");
          item = "";
        }
    }
  return gn_text_printable (g_string_append (text, item)->str);
}

gboolean
gn_refuse_value (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, args));
  va_end (args);
  return FALSE;
}
