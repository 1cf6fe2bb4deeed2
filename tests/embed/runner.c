/* Answers calls from standard input, one a line, with JSON. `calling.py` writes them.
 * With an argument, it repeats each call that many times, and prints only the seconds that one took. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "fastgrid.h"

enum { MOST = 1 << 16, WORD = 64 };

static fastgrid *engine;
static int quiet;

static int number(void) {
    int value;
    if (scanf("%d", &value) != 1) exit(2);
    return value;
}

/* A word is in hexadecimal, or "-" for NULL. */
static const char *word(char *out) {
    char text[2 * WORD];
    size_t at = 0;
    if (scanf("%127s", text) != 1) exit(2);
    while (sscanf(text + 2 * at, "%2hhx", (unsigned char *)out + at) == 1) at++;
    out[at] = 0;
    return at ? out : NULL;
}

static const int8_t *grid(int8_t *out) {
    const int count = number();
    for (int cell = 0; cell < count; cell++) out[cell] = (int8_t)number();
    return count ? out : NULL;
}

static void print_cells(const int8_t *cells, int count) {
    fputs(cells ? "[" : "null", stdout);
    for (int cell = 0; cells && cell < count; cell++) printf("%s%d", cell ? "," : "", cells[cell]);
    fputs(cells ? "]" : "", stdout);
}

static int generate(const fastgrid_request *request) {
    fastgrid_made made;
    int code = fastgrid_generate(engine, request);
    for (int which = 0; !code && which < request->count; which++) {
        if ((code = fastgrid_generated(engine, which, &made)) || quiet) continue;
        printf("%s{\"index\":%" PRId64 ",\"score\":%.2f,", which ? "," : "[", made.index, made.score);
        printf("\"generator\":\"%s\",\"clues\":[", made.generator);
        for (int at = 0; at < made.puzzle.clue_count; at++) printf("%s%d", at ? "," : "", made.puzzle.clues[at]);
        fputs("],\"solution\":", stdout);
        print_cells(made.solution, request->width * request->height);
        fputs(which + 1 < request->count ? "}" : "}]", stdout);
    }
    return code;
}

static int answer(const char *call, const fastgrid_puzzle *puzzle, const int8_t *state, int limit) {
    const int cells = puzzle->width * puzzle->height;
    fastgrid_result result;
    fastgrid_grading grade;
    const int8_t *found;
    const char *json;
    int code;
    if (!strcmp(call, "solve")) {
        if ((code = fastgrid_solve(engine, puzzle, limit, &result)) || quiet) return code;
        printf("{\"status\":%d,\"complete\":%d,\"details\":%s,\"known\":", result.status, result.complete, result.details);
        print_cells(result.known, cells);
        fputs(",\"solutions\":", stdout);
        print_cells(result.solutions, cells * result.count);
        putchar('}');
    } else if (!strcmp(call, "grade")) {
        if ((code = fastgrid_grade(engine, puzzle, &grade)) || quiet) return code;
        printf("[%.2f,%d,\"%s\",%d,%d]", grade.score, grade.level, grade.technique ? grade.technique : "", grade.guessing, grade.status);
    } else if (!strcmp(call, "forced") || !strcmp(call, "propagate")) {
        code = *call == 'f' ? fastgrid_forced(engine, puzzle, &found) : fastgrid_propagate(engine, puzzle, state, &found);
        if (!code && !quiet) print_cells(found, cells);
    } else {
        code = *call == 'e' ? fastgrid_explain(engine, puzzle, &json) : (*call == 'h' ? fastgrid_hint : fastgrid_check)(engine, puzzle, state, &json);
        if (!code && !quiet) fputs(json, stdout);
    }
    return code;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int count, char **arguments) {
    static int32_t clues[MOST];
    static int8_t givens[MOST], marks[MOST];
    static fastgrid_option options[WORD];
    static char call[WORD], language[WORD], chars[WORD], words[WORD][WORD];
    const char *names[WORD];
    const int repeats = (quiet = count > 1) ? atoi(arguments[1]) : 1;
    engine = fastgrid_open();
    while (scanf("%63s %63s", call, language) == 2) {
        fastgrid_limits limits = {0};
        fastgrid_request request = {.options = options};
        fastgrid_puzzle puzzle = {.clues = clues, .names = names};
        const int8_t *state = NULL;
        const int limit = number(), generating = !strcmp(call, "generate");
        int code = fastgrid_set_language(engine, language);
        limits.budget = number();
        fastgrid_set_limits(engine, &limits);
        request.kind = puzzle.kind = number();
        request.width = puzzle.width = number();
        request.height = puzzle.height = number();
        if (generating) {
            request.count = number();
            if (scanf("%" SCNu64 " %" SCNd64, &request.seed, &request.start) != 2) return 2;
            request.option_count = number();
            for (int at = 0; at < request.option_count; at++) {
                options[at].name = word(words[at]);
                if (scanf("%lf", &options[at].value) != 1) return 2;
            }
        } else {
            puzzle.colours = number();
            puzzle.clue_count = number();
            for (int at = 0; at < puzzle.clue_count; at++) clues[at] = number();
            puzzle.givens = grid(givens);
            state = grid(marks);
            puzzle.chars = word(chars);
            for (size_t at = 0; at < strlen(chars); at++) names[at] = word(words[at]);
        }
        const double began = now();
        for (int turn = 0; !code && turn < repeats; turn++) code = generating ? generate(&request) : answer(call, &puzzle, state, limit);
        if (code) printf("{\"code\":%d,\"error\":\"%s\"}", code, fastgrid_error(engine));
        else if (quiet) printf("%g", (now() - began) / repeats);
        putchar('\n');
    }
    fastgrid_close(engine);
    return 0;
}
