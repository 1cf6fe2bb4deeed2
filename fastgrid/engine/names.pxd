# The names that every kind uses: of techniques, parameters and templates. A name is a number below the line.
#
# A kind numbers its own from COMMON_NAMES on, in an enum like this one, and spells them in `Kind.names`. A
# name is a template if the catalogue has it, in the kind's section or else in "common".

cdef enum Name:
    # Techniques.
    GIVEN
    SEARCH
    AMBIGUOUS
    NO_SOLUTION
    STOPPED
    MISTAKE
    WHAT_IF
    SUPPOSE
    CONTRADICTION
    # Refusals of a generator.
    BAD_REQUEST
    IMPOSSIBLE
    # Parameters.
    RULE
    DIFFER
    SOLUTIONS
    REASON
    # Templates alone.
    WHAT_IF_ELSEWHERE
    MISTAKE_TOGETHER
    SEARCH_FAILS
    TIME_RAN_OUT
    WAS_CANCELLED
    WORK_RAN_OUT
    MEMORY_RAN_OUT
    SENTENCE
    PLACE
    MARK
    VALUE_0
    VALUE_1
    UNNAMED_COLOUR
    ALL_OF
    ONE_OF
    COMMON_NAMES


cdef inline const char* common_names() noexcept nogil:
    return (
        b"given search ambiguous no_solution stopped mistake what_if suppose contradiction "
        b"bad_request impossible rule differ solutions reason "
        b"what_if_elsewhere mistake_together search_fails time_ran_out was_cancelled work_ran_out "
        b"memory_ran_out sentence place mark value_0 value_1 unnamed_colour all_of one_of"
    )
