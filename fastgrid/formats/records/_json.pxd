# Checking JSON, and telling whether `jsonl.dumps` would write it in just the same way after reading it.
#
# The text is one line, which ends in a newline. No rule takes a newline, so nothing is read past it.
# Each function takes where a value starts and returns where it ends, or NULL for anything that it does
# not know. That need not be a fault: Python's reader has the last word. `exact` is cleared by anything that
# Python might spell in another way.

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, strchr, strlen, strncmp, strspn

ctypedef const uint8_t* Text

cdef enum:
    MOST_KEYS = 64  # of one object
    MOST_DEPTH = 24
    MOST_DIGITS = 40


cdef struct Keys:
    # The keys of an object so far, to notice one that is repeated.
    int count
    Text starts[MOST_KEYS]
    Py_ssize_t sizes[MOST_KEYS]


cdef inline Text past_spaces(Text p) noexcept nogil:
    while p[0] == b" " or p[0] == b"\t":
        p += 1
    return p


cdef inline Text past_padding(Text p, bint* exact) noexcept nogil:
    exact[0] &= past_spaces(p) == p
    return past_spaces(p)


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return <uint8_t>(byte - 48) < 10


cdef inline Text past_digits(Text p) noexcept nogil:
    while is_digit(p[0]):
        p += 1
    return p


cdef inline int place_of(const Keys* keys, Text start, Py_ssize_t size) noexcept nogil:
    # Return -1 for a key that is not among them.
    cdef int i
    for i in range(keys.count):
        if keys.sizes[i] == size and memcmp(keys.starts[i], start, size) == 0:
            return i
    return -1


cdef inline bint add_new(Keys* keys, Text start, Py_ssize_t size) noexcept nogil:
    if keys.count == MOST_KEYS or place_of(keys, start, size) >= 0:
        return False
    keys.starts[keys.count], keys.sizes[keys.count] = start, size
    keys.count += 1
    return True


cdef inline Text past_utf8(Text p, bint* exact) noexcept nogil:
    cdef int i, more = 1 + (p[0] >= 0xE0) + (p[0] >= 0xF0), code = p[0] & (63 >> more)
    if not 0xC2 <= p[0] <= 0xF4:
        return NULL
    for i in range(1, more + 1):
        if p[i] & 0xC0 != 0x80:
            return NULL
        code = code << 6 | p[i] & 63
    if more != (code >= 0x80) + (code >= 0x800) + (code >= 0x10000) or 0xD800 <= code < 0xE000:
        return NULL
    exact[0] &= code != 0x85 and code != 0x2028 and code != 0x2029  # which `dumps` escapes
    return p + more + 1 if code <= 0x10FFFF else <Text>NULL


cdef inline Text past_string(Text p, bint* exact) noexcept nogil:
    if p[0] != b'"':
        return NULL
    p += 1
    while p != NULL:
        while 32 <= p[0] < 128 and p[0] != b'"' and p[0] != b"\\":
            p += 1
        if p[0] == b'"':
            return p + 1
        if p[0] != b"\\":
            p = past_utf8(p, exact)
        elif p[1] == b"u" and strspn(<const char*>p + 2, b"0123456789abcdefABCDEF") >= 4:
            p, exact[0] = p + 6, False
        elif p[1] and strchr(b'"\\/bfnrt', p[1]):
            p, exact[0] = p + 2, exact[0] and p[1] != b"/"
        else:
            break
    return NULL


cdef inline Text past_number(Text start, bint* exact) noexcept nogil:
    cdef Text first = start + (start[0] == b"-")
    cdef Text point = past_digits(first)
    cdef Text p = point
    cdef Text exponent
    if p == first or (first[0] == b"0" and p > first + 1):
        return NULL
    if p[0] == b".":
        p = past_digits(p + 1)
        if p == point + 1:
            return NULL
        # Up to 15 digits come back as they were, but for zeros at the end, and an exponent below 0.0001.
        if p - first > 16 or (p > point + 2 and (p - 1)[0] == b"0"):
            exact[0] = False
        elif p - first > 6 and memcmp(first, b"0.0000", 6) == 0:
            exact[0] = False
    elif first > start and first[0] == b"0":
        exact[0] = False
    if p[0] | 32 == 101:  # e or E
        exponent = p + 1 + (p[1] == b"-" or p[1] == b"+")
        p, exact[0] = past_digits(exponent), False
        if not 0 < p - exponent <= 2:
            return NULL
    return p if p - start <= MOST_DIGITS else <Text>NULL


cdef inline Text past_word(Text p, const char* word) noexcept nogil:
    return p + strlen(word) if strncmp(<const char*>p, word, strlen(word)) == 0 else <Text>NULL


cdef inline Text past_value(Text p, bint* exact, int depth) noexcept nogil:
    cdef Keys keys
    cdef Text key
    cdef uint8_t closing = p[0] + 2  # of a bracket or a brace
    if p[0] == b'"':
        return past_string(p, exact)
    if p[0] >= b"a" and p[0] != b"{":
        return past_word(p, b"true") or past_word(p, b"false") or past_word(p, b"null")
    if p[0] != b"[" and p[0] != b"{":
        return past_number(p, exact)
    if depth == MOST_DEPTH:
        return NULL
    p, keys.count = past_padding(p + 1, exact), 0
    while p[0] != closing:
        if closing == b"}":
            key = p
            p = past_string(key, exact)
            if p == NULL or past_spaces(p)[0] != b":":
                return NULL
            exact[0] &= add_new(&keys, key, p - key)
            p = past_padding(past_padding(p, exact) + 1, exact)
        p = past_value(p, exact, depth + 1)
        if p == NULL:
            return NULL
        p = past_padding(p, exact)
        if p[0] == b"," and past_spaces(p + 1)[0] != closing:
            p = past_padding(p + 1, exact)
        elif p[0] != closing:
            return NULL
    return p + 1
