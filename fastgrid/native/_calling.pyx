"""Calling a kernel's machine code from Python, in about a tenth of a microsecond."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

import numpy as np

cnp.import_array()

cdef extern from *:
    """
    #if defined(__x86_64__)
    #include <cpuid.h>
    static void read_cpuid(uint32_t* words) {
        unsigned a, b, c, d;
        words[0] = __get_cpuid(1, &a, &b, &c, &d) ? c : 0;
        /* The system must also save the AVX registers, which the compiler's own test covers. */
        words[1] = __builtin_cpu_supports("avx") && __get_cpuid_count(7, 0, &a, &b, &c, &d) ? b : 0;
        words[2] = __get_cpuid(0x80000001, &a, &b, &c, &d) ? c : 0;
    }
    #else
    static void read_cpuid(uint32_t* words) { words[0] = words[1] = words[2] = UINT32_MAX; }
    #endif
    """
    void read_cpuid(uint32_t* words)

cdef enum:
    RAISED = -1
    NOTHING = 0
    INTEGER = 1
    BOOLEAN = 2
    TUPLE = 3


def cpuid():
    """Return the feature bits of an x86-64: ECX of leaf 1, EBX of 7, ECX of 0x80000001. Others have all."""
    cdef uint32_t[3] words
    read_cpuid(words)
    return words[0], words[1], words[2]


cdef class Caller:
    """Checks and lays out arguments. A subclass gives the addresses of the machine code."""

    def __init__(self, arguments):
        if len(arguments) > MOST_ARGUMENTS:
            raise TypeError(f"a kernel takes at most {MOST_ARGUMENTS} arguments")
        self.count = len(arguments)
        for at, text in enumerate(arguments):
            name = text.removeprefix("const ").removesuffix("[]")
            dtype = np.dtype({"boolean": "bool", "clue": "int32"}.get(name, name))
            self.parameters[at] = Parameter(
                ord(dtype.kind), 0 if name == "clue" else dtype.itemsize,
                text.endswith("[]"), text.startswith("const "),
            )

    def __call__(self, *arguments):
        cdef int64_t words[2 * MOST_ARGUMENTS]
        cdef int64_t* word = words
        cdef Py_ssize_t at, clue_size = 0
        cdef Parameter* wanted
        cdef double real
        if len(arguments) != self.count:
            raise TypeError(f"the kernel takes {self.count} arguments, not {len(arguments)}")
        for at in range(self.count):
            wanted, value = &self.parameters[at], arguments[at]
            if wanted.is_array:
                if not wanted.size and not clue_size and cnp.PyArray_Check(value):
                    clue_size = 8 if cnp.PyArray_ITEMSIZE(value) == 8 else 4
                if not _fits(value, wanted, wanted.size or clue_size):
                    raise TypeError(f"argument {at + 1} is not the flat array that the kernel declares")
                word[0], word[1] = <uintptr_t>cnp.PyArray_DATA(value), cnp.PyArray_DIM(value, 0)
                word += 1
            elif wanted.kind == b"f":
                real = value
                memcpy(word, &real, 8)
            elif wanted.kind == b"u":
                word[0] = <int64_t><uint64_t>value
            elif wanted.kind == b"b":
                word[0] = <bint>value
            else:
                word[0] = value
            word += 1
        return self.run(clue_size == 8, words)

    cdef object run(self, int variant, const int64_t* arguments):
        cdef int64_t results[MOST_RESULTS]
        cdef int32_t form
        if self.entries[variant] == NULL:
            self.entries[variant] = <Entry><uintptr_t>self.address(variant)
        cdef Entry entry = self.entries[variant]
        with nogil:
            form = entry(arguments, results)
        if form == RAISED:
            raise _exception((<char*><uintptr_t>results[0])[:results[1]])
        if form == NOTHING:
            return None
        if form == INTEGER:
            return results[0]
        if form == BOOLEAN:
            return results[0] != 0
        return tuple([results[at] for at in range(form - TUPLE)])


cdef inline bint _fits(object value, const Parameter* wanted, Py_ssize_t size) noexcept:
    return (
        cnp.PyArray_Check(value)
        and cnp.PyArray_NDIM(value) == 1
        and cnp.PyArray_IS_C_CONTIGUOUS(value)
        and cnp.PyArray_ISNOTSWAPPED(value)
        and cnp.PyArray_ITEMSIZE(value) == size
        and (<cnp.ndarray>value).descr.kind == wanted.kind
        and (wanted.is_const or cnp.PyArray_ISWRITEABLE(value))
    )


cdef object _exception(bytes pickled):
    """Numba compiles each `raise` to a pickle of the class and its arguments."""
    import pickle

    kind, arguments, _ = pickle.loads(pickled)
    return kind(*arguments or ())
