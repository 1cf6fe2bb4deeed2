/* Gives the library seeded nonsense, and puzzles with one thing wrong, for AddressSanitizer to watch.
 * Every array is allocated at its exact size. It prints how many calls gave each code. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fastgrid.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define ANY(array) (array)[below(COUNT(array))]

static const int32_t EDGES[] = {0, 1, -1, -2, 2, 31, 32, 33, 63, 64, 65, 127, 255, 257, 1025, 1000000, INT32_MAX, INT32_MIN};
static uint64_t stream = 1;
static int codes[FASTGRID_DEFECT + 1];
static fastgrid *engine;

static int below(int count) {
    stream = stream * 6364136223846793005u + 1442695040888963407u;
    return (int)((stream >> 33) % (uint64_t)count);
}

static int32_t spoilt(int32_t number, int one_in) { return below(one_in) ? number : below(2) ? ANY(EDGES) : below(9); }

static int counted(int code) {
    if (code < 0 || code >= FASTGRID_DEFECT || (code && !*fastgrid_error(engine))) {
        fprintf(stderr, "code %d: %s\n", code, fastgrid_error(engine));
        exit(1);
    }
    codes[code]++;
    return code;
}

static void *copy(const void *source, size_t size) { return memcpy(malloc(size ? size : 1), source, size); }

static int8_t *some_of(const int8_t *solution, int cells) {
    int8_t *grid = below(4) ? copy(solution, (size_t)cells) : NULL;
    for (int cell = 0, one_in = 1 + below(9); grid && cell < cells; cell++)
        grid[cell] = below(one_in) ? -1 : (int8_t)spoilt(grid[cell], 2 * cells);
    return grid;
}

static void try_puzzle(const fastgrid_made *made) {
    static const char *const names[32] = {"", "red", "red", NULL, "\xff", "a\nb", "\"\\", "\xc3"};
    static const char *const chars[] = {NULL, NULL, NULL, ".#abcdefghijklmnopqrstuvwxyzABCD", "", ".#.", "?#"};
    fastgrid_puzzle puzzle = made->puzzle;
    const int cells = puzzle.width * puzzle.height, count = below(20) ? puzzle.clue_count : below(puzzle.clue_count);
    int32_t *clues = copy(puzzle.clues, 4 * (size_t)count);
    int8_t *givens = below(3) ? NULL : some_of(made->solution, cells), *state = some_of(made->solution, cells);
    fastgrid_result result;
    fastgrid_grading grade;
    const int8_t *grid;
    const char *json;
    for (int at = 0; at < count; at++) clues[at] = spoilt(clues[at], count);
    puzzle.clues = below(50) ? clues : NULL, puzzle.clue_count = below(50) ? count : -count;
    puzzle.givens = givens, puzzle.chars = ANY(chars), puzzle.names = below(2) ? names : NULL;
    puzzle.kind = spoilt(puzzle.kind, 40), puzzle.colours = spoilt(puzzle.colours, 20);
    if (!givens && !state) puzzle.width = spoilt(puzzle.width, 4), puzzle.height = spoilt(puzzle.height, 4);
    if (!counted(fastgrid_solve(engine, &puzzle, spoilt(2, 9), &result)) && result.count) {
        counted(fastgrid_check(engine, &puzzle, result.solutions, &json)); /* a result as an argument */
        if (strncmp(json, "{\"solved\":true", 14)) fputs("a solution fails its check\n", stderr), exit(1);
    }
    counted(fastgrid_propagate(engine, &puzzle, state, &grid));
    counted(fastgrid_forced(engine, &puzzle, &grid));
    counted(fastgrid_grade(engine, &puzzle, &grade));
    counted(fastgrid_check(engine, &puzzle, state, &json));
    counted(fastgrid_hint(engine, &puzzle, state, below(50) ? &json : NULL));
    counted(fastgrid_explain(engine, below(50) ? &puzzle : NULL, &json));
    free(clues), free(givens), free(state);
}

static void try_request(void) {
    static const char *const names[2][8] = {
        {"difficulty", "difficulty", "style", "colours", "colours", "density", "guessing", "theme"},
        {"difficulty", "style", "mean_island", "max_island", "symmetric", "numbers", "pattern", "guessing"},
    };
    static const double values[] = {0, 1, 1, 1, 2, 2, 3, 0.6, 2.5, 7, 31, 254, -1, 1e-300, 1e9, 1e17, INFINITY, NAN};
    fastgrid_option options[3];
    fastgrid_request request = {.options = options};
    fastgrid_made made;
    request.kind = below(2), request.seed = stream, request.start = spoilt(0, 9), request.count = 1 + below(3);
    request.width = spoilt(1 + below(12), 9), request.height = below(30) ? 1 + below(12) : -below(2);
    request.option_count = below(COUNT(options) + 1);
    for (int at = 0; at < request.option_count; at++)
        options[at].name = below(40) ? ANY(names[request.kind]) : NULL, options[at].value = ANY(values);
    request.kind = spoilt(request.kind, 50);
    counted(fastgrid_generate(engine, &request));
    for (int turn = 0; turn < 6; turn++)
        if (!counted(fastgrid_generated(engine, spoilt(0, 4), &made))) try_puzzle(&made);
}

int main(int count, char **arguments) {
    engine = fastgrid_open();
    for (int turn = count > 1 ? atoi(arguments[1]) : 100; turn; turn--) {
        const fastgrid_limits limits = {.budget = below(4) ? 2000000 : 1 + below(20000)};
        counted(fastgrid_set_limits(engine, &limits));
        counted(fastgrid_set_language(engine, below(9) ? "en" : below(2) ? "xx" : NULL));
        try_request();
    }
    fastgrid_close(engine);
    for (int code = 0; code < COUNT(codes); code++) printf("%d ", codes[code]);
    return 0;
}
