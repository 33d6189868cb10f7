/* The gnomon-cli line that asks a view what a front end has asked it. */

#pragma once

#include "views/gn-view.h"

typedef struct
{
  GPtrArray *inputs; /* GFile */
  GnOptions *load_options;
  GnRunSet *runs;
  GnView *view;
  GnResult *result; /* tells which of the view's options were used */
  GnFigure *figure;
  const char *output; /* nullable */
} GnInvocation;

/* Returns: (transfer full): one line of printable text, quoted for a POSIX shell */
char *gn_invocation_dup_text (const GnInvocation *self);
