/* What JavaScript needs beside `fastgrid.h`: memory for its arguments, and a clock for the engine. */
#include <stdlib.h>
#include <string.h>

#include "fastgrid.h"

__attribute__((import_module("host"), import_name("outOfTime"))) int host_out_of_time(void *context);

FASTGRID_API fastgrid *open_with_clock(void) {
    const fastgrid_limits limits = {.out_of_time = host_out_of_time};
    fastgrid *engine = fastgrid_open();
    fastgrid_set_limits(engine, &limits);
    return engine;
}

FASTGRID_API size_t length_of(const char *text) { return strlen(text); }

FASTGRID_API void *resize(void *memory, size_t size) { return realloc(memory, size); }
