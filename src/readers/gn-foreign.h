/* What a file is that no reader takes, and what its user can do about it. */

#pragma once

#include "readers/gn-reader.h"

/* The hint of an entry that gn_foreign_identify() knows. */
#define GN_HINT_OTHER_PROFILER "other profiler"

/* Returns: (nullable): a translated sentence, if it is the file of a profiler */
const char *gn_foreign_identify (const GnProbe *probe);

/* For any other. Returns: a translated sentence */
const char *gn_foreign_describe (const GnProbe *probe);

/* Returns: (transfer full): @message, and where the formats are listed */
char *gn_foreign_refer_to_manual (const char *message);
