// A run's measurements as a table for a spreadsheet.
#pragma once

#include "sandbox/session/session.h"

#include <stdio.h>

// A row for each moment: the time; each curve with its theory and error; then the position, speed,
// energy and momentum of the selected body, or else of all together.
void export_write_table(FILE *file, const Session *session);
