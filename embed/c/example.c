/* Solve a nonogram, and print the verdict and the picture:  cc example.c libfastgrid.a -lm && ./a.out */
#include <stdio.h>

#include "fastgrid.h"

int main(void) {
    static const char *const verdicts[] = {"unique", "multiple", "none", "solved", "unknown"};
    /* The rows are [2] and [1, 1], and the columns [2], [1] and [1]. Each comes after its number of runs. */
    static const int32_t clues[] = {1, 2, 2, 1, 1, 1, 2, 1, 1, 1, 1};
    const fastgrid_puzzle puzzle = {
        .kind = FASTGRID_NONOGRAM, .width = 3, .height = 2,
        .clues = clues, .clue_count = sizeof clues / sizeof *clues,
    };
    fastgrid_result result;
    fastgrid *engine = fastgrid_open();

    if (fastgrid_solve(engine, &puzzle, 2, &result) != FASTGRID_OK) {
        fprintf(stderr, "%s\n", fastgrid_error(engine));
        fastgrid_close(engine);
        return 1;
    }
    puts(verdicts[result.status]);
    for (int cell = 0; result.count && cell < puzzle.width * puzzle.height; cell++)
        printf("%c%s", ".#"[result.solutions[cell]], (cell + 1) % puzzle.width ? "" : "\n");
    fastgrid_close(engine);
    return 0;
}
