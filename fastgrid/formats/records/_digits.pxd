from libc.stdint cimport int64_t


cdef inline char* put_number(char* out, int64_t number) noexcept nogil:
    cdef char[20] digits
    cdef int count = 0
    if number < 0:
        out[0] = b"-"
        out += 1
        number = -number
    while count == 0 or number:
        digits[count] = <char>(48 + number % 10)
        number //= 10
        count += 1
    while count:
        count -= 1
        out[0] = digits[count]
        out += 1
    return out
