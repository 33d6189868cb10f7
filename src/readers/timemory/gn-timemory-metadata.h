/* The metadata.json that timemory writes beside the profiles of a job. Only its date is kept. */

#pragma once

#include "readers/gn-reader.h"

/* Gives @run the date of the job that wrote @profile, if the metadata is there. */
void gn_timemory_read_date (GnJob *job, GnEntry *profile, GnRun *run);
