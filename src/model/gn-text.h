/* Names from files, made safe to show, short enough to fit and sorted as people expect. */

#pragma once

#include <glib.h>

/* Returns: (transfer full): @text as valid UTF-8 on one line, with control and direction
 * characters written as escapes, so that a name can harm neither a terminal nor a label */
char *gn_text_printable (const char *text);

/* Returns: (transfer full): @text, which no longer wraps at the thin spaces inside its numbers */
char *gn_text_glue_numbers (const char *text);

/* Returns: (transfer full): @name, printable and in at most @max_chars characters. A C++ name
 * first loses its arguments and return type, then template arguments (those that end it, from the
 * last) and scopes; then the middle gives way to "…". A Python name loses its folders first. Names
 * that are shown together go through a GnNameSet instead. */
char *gn_text_shorten (const char *name, guint max_chars);

/* Like strcmp(), but runs of digits compare by value: "time-32" comes before "time-164". */
int gn_text_compare_natural (const char *a, const char *b);
/* As "rank-1.json" does from "rank-12.json". */
gboolean gn_text_differs_only_in_numbers (const char *a, const char *b);

/* Returns: (transfer full): a name as it is shown: demangled if it is C++, and printable */
char *gn_text_readable (const char *name);

/* Whether @text holds what a user typed into a search field, in any letter case. */
gboolean gn_text_matches_search (const char *text, const char *search);

/* Returns: (transfer full): @name without the mark with which AMD's tools end a kernel's name */
char *gn_text_dup_kernel_stem (const char *name);

/* Like g_str_has_prefix(), but in any letter case. */
gboolean gn_text_starts_with (const char *text, const char *prefix);

/* Appends @word as a shell takes it: in quotes only if it needs them. */
void gn_append_shell_word (GString *line, const char *word);
