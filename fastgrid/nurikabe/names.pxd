# Nurikabe's own names, of techniques, faults, parameters and templates. words/en.json has the words.

from fastgrid.engine.names cimport COMMON_NAMES

cdef enum:
    # The techniques come first, in the order of `Technique`. Each is also the template of its step.
    FIRST_TECHNIQUE = COMMON_NAMES
    # Their other sentences.
    OUT_OF_REACH_MANY = COMMON_NAMES + 16, LAST_CELL_MANY, ONLY_ISLAND_IN_REACH_MANY
    ONLY_ISLAND_FOR_A_SQUARE_MANY, EVERY_SHAPE_COVERS_MANY, EVERY_SHAPE_TOUCHES_MANY
    LEAVE_THE_SEA_JOINED_MANY, LEAVE_THE_SEA_A_SHORE, LEAVE_THE_SEA_A_SHORE_MANY, SEA_CANNOT_REACH
    SEA_CANNOT_REACH_MANY
    # The contradictions that they meet.
    WOULD_BE_JOINED, WOULD_BE_TOO_BIG, COULD_NOT_GROW, SEA_SHUT_IN, WOULD_BE_A_POOL, LAND_OUT_OF_REACH
    LAND_SHUT_IN, NO_LAST_CELL, SEA_CUT_OFF, TOO_LITTLE_ROOM
    # The opening step, parameters, and parts of sentences.
    NUMBERS, AT_CELL, ITS_NUMBER, GOAL, QUESTION_MARK, PART_OF_A_ROW, PART_OF_A_COLUMN, RECTANGLE
    RECTANGLES, SCATTERED_CELLS, IN_TENTHS, IN_HUNDREDTHS
    # The faults of a position.
    DIFFERS_FROM_GIVEN, SHADED_NUMBER, POOL, SPLIT_SEA, ISLAND_WITH_TWO_NUMBERS, ISLAND_WITHOUT_NUMBER
    ISLAND_TOO_BIG, ISLAND_TOO_SMALL
    # Why a puzzle has no solution.
    NUMBERS_SIDE_BY_SIDE, NUMBER_TOO_BIG, TOO_MUCH_LAND, WITH_THE_GIVENS, ISLAND_OVERGROWS, ISLANDS_MEET
    ISLAND_CANNOT_GROW, LAND_OVERGROWS, LAND_HAS_NO_NUMBER, SEA_HAS_A_POOL, SEA_SPLITS, LAND_IS_UNREACHABLE
    # Why a generator refuses.
    BAD_SIZE, BAD_OPTION, LARGEST_BELOW_MEAN, ONLY_ONE_CELL, NO_SYMMETRIC_PUZZLE, PACKED_WITH_NUMBERS
    PACKED_WITH_PATTERN, PACKED_WITH_GUESSING, NUMBERS_OVER_LARGEST, NO_ROOM_FOR_SEA, SIZE_MISSES_MEAN
    SIZES_MISS_MEAN, PATTERN_SIDE_BY_SIDE, PATTERN_NOT_SYMMETRIC, PATTERN_CUTS_SEA, GUESSING_WITH_LEVEL


cdef inline const char* nurikabe_names() noexcept nogil:
    return (
        b"around_a_one between_two_numbers finished_island only_way_to_grow only_way_for_the_sea no_pool "
        b"out_of_reach only_way_to_a_number last_cell sea_must_connect just_enough_room only_island_in_reach "
        b"only_island_for_a_square every_shape_covers every_shape_touches leave_the_sea_joined "
        b"out_of_reach_many last_cell_many only_island_in_reach_many only_island_for_a_square_many "
        b"every_shape_covers_many every_shape_touches_many leave_the_sea_joined_many leave_the_sea_a_shore "
        b"leave_the_sea_a_shore_many sea_cannot_reach sea_cannot_reach_many would_be_joined would_be_too_big "
        b"could_not_grow sea_shut_in would_be_a_pool land_out_of_reach land_shut_in no_last_cell sea_cut_off "
        b"too_little_room numbers at number goal question_mark part_of_a_row part_of_a_column rectangle "
        b"rectangles scattered_cells in_tenths in_hundredths differs_from_given shaded_number pool split_sea "
        b"island_with_two_numbers island_without_number island_too_big island_too_small numbers_side_by_side "
        b"number_too_big too_much_land with_the_givens island_overgrows islands_meet island_cannot_grow "
        b"land_overgrows land_has_no_number sea_has_a_pool sea_splits land_is_unreachable bad_size "
        b"bad_option largest_below_mean only_one_cell no_symmetric_puzzle packed_with_numbers "
        b"packed_with_pattern packed_with_guessing numbers_over_largest no_room_for_sea size_misses_mean "
        b"sizes_miss_mean pattern_side_by_side pattern_not_symmetric pattern_cuts_sea guessing_with_level"
    )
