# Checking JSON, and copying it as `jsonl.dumps` would write it after reading it.
#
# The text is one line, which ends in a newline. No rule takes a newline, so nothing is read past it.
# Each function takes where a value starts and returns where it ends, or NULL for anything that it does
# not know. That need not be a fault: Python's reader has the last word. A copy is no longer than its
# original.

from libc.stdint cimport uint8_t
from libc.string cimport memcmp

ctypedef const uint8_t* Text

cdef enum:
    MOST_KEYS = 64  # of one object
    MOST_DEPTH = 24
    MOST_DIGITS = 40


cdef struct Copy:
    uint8_t* out
    bint exact  # cleared by a number that Python might write in another way


cdef struct Keys:
    # The keys of an object so far, as copied, to notice one that is repeated.
    int count
    Text starts[MOST_KEYS]
    Py_ssize_t sizes[MOST_KEYS]


cdef inline Text past_spaces(Text p) noexcept nogil:
    while p[0] == b" " or p[0] == b"\t":
        p += 1
    return p


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return <uint8_t>(byte - 48) < 10


cdef inline void put(Copy* copy, int byte) noexcept nogil:
    copy.out[0] = <uint8_t>byte
    copy.out += 1


cdef inline bint is_new(Keys* keys, Text start, Py_ssize_t size) noexcept nogil:
    cdef int i
    for i in range(keys.count):
        if keys.sizes[i] == size and memcmp(keys.starts[i], start, size) == 0:
            return False
    if keys.count == MOST_KEYS:
        return False
    keys.starts[keys.count], keys.sizes[keys.count] = start, size
    keys.count += 1
    return True


cdef inline int four_hex_digits(Text p) noexcept nogil:
    cdef int code = 0, i
    for i in range(4):
        if is_digit(p[i]):
            code = 16 * code + p[i] - 48
        elif 97 <= (p[i] | 32) <= 102:
            code = 16 * code + (p[i] | 32) - 87
        else:
            return -1
    return code


cdef inline void put_character(Copy* copy, int code) noexcept nogil:
    cdef const char* escaped = b'"\\\b\f\n\r\t'
    cdef const char* letters = b'"\\bfnrt'
    cdef const char* digits = b"0123456789abcdef"
    cdef int i, more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
    for i in range(7):
        if code == escaped[i]:
            put(copy, 92)
            put(copy, letters[i])
            return
    if code < 32 or code == 0x85 or code == 0x2028 or code == 0x2029:
        put(copy, 92)
        put(copy, 117)
        for i in range(4):
            put(copy, digits[(code >> (12 - 4 * i)) & 15])
        return
    put(copy, (0xFF80 >> more) | code >> (6 * more) if more else code)
    for i in range(more):
        put(copy, 0x80 | (code >> (6 * (more - 1 - i))) & 63)


cdef inline Text read_escape(Text p, int* code) noexcept nogil:
    cdef const char* letters = b'"\\/bfnrt'
    cdef const char* meanings = b'"\\/\b\f\n\r\t'
    cdef int i, low
    for i in range(8):
        if p[1] == letters[i]:
            code[0] = meanings[i]
            return p + 2
    code[0] = four_hex_digits(p + 2) if p[1] == b"u" else -1
    if code[0] < 0 or 0xDC00 <= code[0] < 0xE000:
        return NULL
    if not 0xD800 <= code[0] < 0xDC00:
        return p + 6
    low = four_hex_digits(p + 8) if p[6] == b"\\" and p[7] == b"u" else -1
    if not 0xDC00 <= low < 0xE000:
        return NULL
    code[0] = 0x10000 + ((code[0] - 0xD800) << 10) + low - 0xDC00
    return p + 12


cdef inline Text read_utf8(Text p, int* code) noexcept nogil:
    cdef int i, more = 1 + (p[0] >= 0xE0) + (p[0] >= 0xF0)
    if not 0xC2 <= p[0] <= 0xF4:
        return NULL
    code[0] = p[0] & (63 >> more)
    for i in range(1, more + 1):
        if p[i] & 0xC0 != 0x80:
            return NULL
        code[0] = code[0] << 6 | p[i] & 63
    if more != (code[0] >= 0x80) + (code[0] >= 0x800) + (code[0] >= 0x10000):
        return NULL
    if code[0] == 0x85 or code[0] == 0x2028 or code[0] == 0x2029:  # escaped, they would be longer
        return NULL
    return NULL if 0xD800 <= code[0] < 0xE000 or code[0] > 0x10FFFF else p + more + 1


cdef inline Text copy_string(Text p, Copy* copy) noexcept nogil:
    cdef int code = 0
    cdef uint8_t* out
    if p[0] != b'"':
        return NULL
    put(copy, 34)
    p += 1
    while True:
        out = copy.out
        while 32 <= p[0] < 128 and p[0] != b'"' and p[0] != b"\\":
            out[0] = p[0]
            out, p = out + 1, p + 1
        copy.out = out
        if p[0] == b'"':
            put(copy, 34)
            return p + 1
        p = read_escape(p, &code) if p[0] == b"\\" else read_utf8(p, &code)
        if p == NULL:
            return NULL
        put_character(copy, code)


cdef inline Text past_digits(Text p) noexcept nogil:
    while is_digit(p[0]):
        p += 1
    return p


cdef inline Text copy_number(Text start, Copy* copy) noexcept nogil:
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
            copy.exact = False
        elif p - first > 6 and memcmp(first, b"0.0000", 6) == 0:
            copy.exact = False
    elif first > start and first[0] == b"0":
        copy.exact = False
    if p[0] | 32 == 101:  # e or E
        exponent = p + 1 + (p[1] == b"-" or p[1] == b"+")
        p, copy.exact = past_digits(exponent), False
        if not 0 < p - exponent <= 2:
            return NULL
    if p - start > MOST_DIGITS:
        return NULL
    while start < p:
        put(copy, start[0])
        start += 1
    return p


cdef inline Text copy_word(Text p, const char* word, Copy* copy) noexcept nogil:
    while word[0]:
        if p[0] != word[0]:
            return NULL
        put(copy, p[0])
        p, word = p + 1, word + 1
    return p


cdef inline Text copy_key(Text p, Copy* copy) noexcept nogil:
    # The key and its colon. Return where the value starts.
    p = copy_string(p, copy)
    if p == NULL or past_spaces(p)[0] != b":":
        return NULL
    put(copy, 58)
    return past_spaces(past_spaces(p) + 1)


cdef inline Text copy_value(Text p, Copy* copy, int depth) noexcept nogil:
    cdef Keys keys
    cdef Text key
    cdef uint8_t closing = p[0] + 2  # of a bracket or a brace
    if p[0] == b'"':
        return copy_string(p, copy)
    if p[0] == b"t":
        return copy_word(p, b"true", copy)
    if p[0] == b"f":
        return copy_word(p, b"false", copy)
    if p[0] == b"n":
        return copy_word(p, b"null", copy)
    if p[0] != b"[" and p[0] != b"{":
        return copy_number(p, copy)
    if depth == MOST_DEPTH:
        return NULL
    put(copy, p[0])
    p, keys.count = past_spaces(p + 1), 0
    while p[0] != closing:
        if closing == b"}":
            key = copy.out
            p = copy_key(p, copy)
            if p == NULL or not is_new(&keys, key, copy.out - key):
                return NULL
        p = copy_value(p, copy, depth + 1)
        if p == NULL:
            return NULL
        p = past_spaces(p)
        if p[0] == b"," and past_spaces(p + 1)[0] != closing:
            put(copy, 44)
            p = past_spaces(p + 1)
        elif p[0] != closing:
            return NULL
    put(copy, closing)
    return p + 1
