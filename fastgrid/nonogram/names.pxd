# The nonogram's own names, which follow those of `engine/names.pxd`.

from fastgrid.engine.names cimport COMMON_NAMES

cdef enum:
    # Techniques, in the order of `explain/techniques.py`.
    EMPTY_LINE = COMMON_NAMES
    FULL_LINE, FINISHED_LINE, OVERLAP, FINISHED_RUN, GAP_TOO_SMALL, CROSSING, OUT_OF_REACH
    ALL_PLACEMENTS_AGREE, ELIMINATION
    # Parameters.
    RUN, LENGTH, FIRST, LAST, EXCLUDED
    # Templates. A column's follows a row's, and one for many cells follows that for one.
    ROW, COLUMN, ROWS, COLUMNS, SPAN, LENGTHS, RUNS, RUN_IN_COLOUR, THE_RUN, THE_RUN_IN_COLOUR, NTH_RUN
    NTH_RUN_IN_COLOUR, ORDINAL_1, ORDINAL_2, ORDINAL_3, ORDINAL_4, ORDINAL_5, ORDINAL_TH, ORDINAL_ST
    ORDINAL_ND, ORDINAL_RD, FULL_ROW, FULL_COLUMN, FINISHED_LINE_ONE, FINISHED_LINE_MANY, FINISHED_RUN_ONE
    FINISHED_RUN_MANY, EFFECTS, FILLS_ONE, FILLS_MANY, PAINTS_ONE, PAINTS_MANY, LEAVES_BLANK_ONE
    LEAVES_BLANK_MANY, RULE_OUT, EXCLUSIONS, CANNOT_BE_ONE, CANNOT_BE_MANY, REFUTED, CANNOT_HOLD_CLUE
    DOES_NOT_FIT, DIFFERS_FROM_GIVEN, CLUE_TOO_LONG, TOTALS, TOTALS_IN_COLOUR, LINES_CLASH, GIVENS_CLASH
    BAD_SIZE, BAD_OPTION, ONE_CELL, ALL_BLANK, ALL_FILLED, TOO_MANY_COLOURS, ALWAYS_EASY, NEVER_GUESSES
    GUESSING_IS_EXPERT


cdef inline const char* own_names() noexcept nogil:
    return (
        b"empty_line full_line finished_line overlap finished_run gap_too_small crossing out_of_reach "
        b"all_placements_agree elimination run length first last excluded row column rows columns span "
        b"lengths runs run_in_colour the_run the_run_in_colour nth_run nth_run_in_colour ordinal_1 ordinal_2"
        b" ordinal_3 ordinal_4 ordinal_5 ordinal_th ordinal_st ordinal_nd ordinal_rd full_row full_column "
        b"finished_line_one finished_line_many finished_run_one finished_run_many effects fills_one "
        b"fills_many paints_one paints_many leaves_blank_one leaves_blank_many rule_out exclusions "
        b"cannot_be_one cannot_be_many refuted cannot_hold_clue does_not_fit differs_from_given "
        b"clue_too_long totals totals_in_colour lines_clash givens_clash bad_size bad_option one_cell "
        b"all_blank all_filled too_many_colours always_easy never_guesses guessing_is_expert"
    )
