/* A session's part of an analysis file: the inputs, and what became of each run. */

#pragma once

#include "app/window/gn-session.h"
#include "model/gn-analysis.h"

void gn_session_save (GnSession *self, GnAnalysis *analysis);

/* For a session that has just opened the inputs of @analysis. */
void gn_session_restore (GnSession *self, const GnAnalysis *analysis);
