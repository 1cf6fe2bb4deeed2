/* fastgrid: solve, check, hint, grade and generate Nonogram and Nurikabe puzzles. MIT licence.
 *
 * Open an engine for each thread; engines share nothing. What a call returns belongs to its engine, and
 * lasts until that engine's next call. Text is UTF-8. A grid has an int8 for each cell, row by row: 0 is
 * blank or land, 1 is filled or sea, 2 and up are further colours, and -1 is undecided. */
#ifndef FASTGRID_H
#define FASTGRID_H
#include <stdint.h>
#ifndef FASTGRID_API
#define FASTGRID_API
#endif
#ifdef __cplusplus
extern "C" {
#endif

/* What each call returns. After any but FASTGRID_OK, fastgrid_error says why, and the engine stays usable. */
enum { FASTGRID_OK, FASTGRID_BAD_INPUT, FASTGRID_IMPOSSIBLE, FASTGRID_STOPPED, FASTGRID_NO_MEMORY, FASTGRID_DEFECT };
enum { FASTGRID_NONOGRAM, FASTGRID_NURIKABE };
enum { FASTGRID_UNIQUE, FASTGRID_MULTIPLE, FASTGRID_NONE, FASTGRID_SOLVED, FASTGRID_UNKNOWN };
enum { FASTGRID_EASY, FASTGRID_MEDIUM, FASTGRID_HARD, FASTGRID_EXPERT };
enum { FASTGRID_NOISE, FASTGRID_BLOBS, FASTGRID_NATURAL = 0, FASTGRID_PACKED }; /* each kind's styles */

typedef struct fastgrid fastgrid;

typedef struct {
    int32_t kind, width, height;
    int32_t colours; /* beside the background; 0 for a puzzle that is not in colour */
    /* A nonogram's: for each row and then each column, its number of runs, and then each run's length or, in
     * colour, its length and colour. A Nurikabe's: a number for each cell, with 0 for none and -1 for "?". */
    const int32_t *clues;
    int32_t clue_count;       /* how many numbers that is */
    const int8_t *givens;     /* a grid of cells that are fixed in advance, or NULL */
    const char *chars;        /* in colour: a character for each value, or NULL for the usual palette */
    const char *const *names; /* with `chars`: a name or NULL for each value, or just NULL */
} fastgrid_puzzle;

/* Any may be 0. A call that is stopped gives FASTGRID_UNKNOWN, a `stopped` step, or else FASTGRID_STOPPED. */
typedef struct {
    int64_t budget;                    /* the work for each call, in steps of about ten nanoseconds */
    const volatile int32_t *stop;      /* any thread may set it to 1 */
    int (*out_of_time)(void *context); /* like `stop`, it is asked every few milliseconds */
    void *context;
} fastgrid_limits;

typedef struct {
    int32_t status, complete; /* `complete`: it is proved that there are no other solutions */
    int32_t count;
    const int8_t *solutions; /* so many grids, end to end */
    const int8_t *known;     /* the cells that are proved; NULL if there is no solution */
    const char *details;     /* JSON: `reason`, `stats`, and any `fault` */
} fastgrid_result;

typedef struct {
    int32_t status, level, guessing; /* with FASTGRID_UNKNOWN, the grade is a lower bound */
    const char *technique;           /* the hardest, or NULL */
    double score;
} fastgrid_grading;

/* An option of the manual, such as {"difficulty", FASTGRID_HARD} or {"density", 0.6}. A flag is 1. "numbers"
 * is given once for each number, and "pattern" once for the index of each cell that holds one. */
typedef struct { const char *name; double value; } fastgrid_option;

typedef struct {
    int32_t kind, width, height, count;
    uint64_t seed;
    int64_t start; /* the first candidate */
    const fastgrid_option *options;
    int32_t option_count;
} fastgrid_request;

typedef struct {
    fastgrid_puzzle puzzle;
    const int8_t *solution;
    const char *generator; /* its version, which changes whenever a seed's puzzles do */
    int64_t index;         /* of the candidate */
    double score;          /* or -1 if it was not graded */
} fastgrid_made;

FASTGRID_API const char *fastgrid_version(void);
FASTGRID_API fastgrid *fastgrid_open(void); /* NULL if memory ran out */
FASTGRID_API void fastgrid_close(fastgrid *engine);
FASTGRID_API const char *fastgrid_error(const fastgrid *engine);
FASTGRID_API int fastgrid_set_limits(fastgrid *engine, const fastgrid_limits *limits); /* NULL for none */
FASTGRID_API int fastgrid_set_language(fastgrid *engine, const char *code);

/* Find up to `limit` solutions: 2 settles uniqueness. */
FASTGRID_API int fastgrid_solve(fastgrid *engine, const fastgrid_puzzle *puzzle, int32_t limit, fastgrid_result *out);
FASTGRID_API int fastgrid_grade(fastgrid *engine, const fastgrid_puzzle *puzzle, fastgrid_grading *out);
/* A grid, or NULL on a contradiction: after direct reasoning from `state`, which may be NULL; and of the
 * cells on which all solutions agree. */
FASTGRID_API int fastgrid_propagate(fastgrid *engine, const fastgrid_puzzle *puzzle, const int8_t *state, const int8_t **out);
FASTGRID_API int fastgrid_forced(fastgrid *engine, const fastgrid_puzzle *puzzle, const int8_t **out);
/* These give JSON, as the server's routes of the same names do. A hint's `state` may be NULL. */
FASTGRID_API int fastgrid_check(fastgrid *engine, const fastgrid_puzzle *puzzle, const int8_t *state, const char **json);
FASTGRID_API int fastgrid_hint(fastgrid *engine, const fastgrid_puzzle *puzzle, const int8_t *state, const char **json);
FASTGRID_API int fastgrid_explain(fastgrid *engine, const fastgrid_puzzle *puzzle, const char **json);

/* Make distinct puzzles that are proved unique: the same that Python makes. The engine keeps them until it
 * generates again. fastgrid_generated gives one, which lasts until the next call of either. */
FASTGRID_API int fastgrid_generate(fastgrid *engine, const fastgrid_request *request);
FASTGRID_API int fastgrid_generated(fastgrid *engine, int32_t which, fastgrid_made *out);

#ifdef __cplusplus
}
#endif
#endif
