"""Steps as JSON, without making a dict and some lists for each."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.string cimport memcpy, strlen

from fastgrid.formats.records._digits cimport put_number

from fastgrid.core.steps import Step
from fastgrid.formats.records.jsonl import dumps


cdef struct Text:
    char* data
    Py_ssize_t size, room


cdef inline char* make_room(Text* text, Py_ssize_t more) except NULL:
    """Return the end of the text, with room for so many more bytes."""
    cdef char* data
    if text.size + more >= text.room:
        data = <char*>PyMem_Realloc(text.data, 2 * (text.size + more) + 4096)
        if data == NULL:
            raise MemoryError
        text.data, text.room = data, 2 * (text.size + more) + 4096
    return text.data + text.size


cdef inline int put_bytes(Text* text, const char* source, Py_ssize_t size) except -1:
    memcpy(make_room(text, size), source, size)
    text.size += size
    return 0


cdef inline int put(Text* text, const char* source) except -1:
    return put_bytes(text, source, strlen(source))


cdef int put_slowly(Text* text, value) except -1:
    cdef bytes encoded = dumps(value).encode()
    return put_bytes(text, encoded, len(encoded))


cdef int put_string(Text* text, str value) except -1:
    cdef Py_ssize_t size, i
    cdef const char* source = PyUnicode_AsUTF8AndSize(value, &size)
    cdef unsigned char odd = 0
    for i in range(size):
        odd |= (<signed char>source[i] < 32) | (source[i] == b'"') | (source[i] == b"\\")
    if odd:
        return put_slowly(text, value)
    put(text, b'"')
    put_bytes(text, source, size)
    return put(text, b'"')


cdef inline int end_with(Text* text, char bracket) except -1:
    """Close a list or an object, over the comma after its last member."""
    text.size -= text.data[text.size - 1] == b","
    return put_bytes(text, &bracket, 1)


cdef int put_value(Text* text, value) except -1:
    cdef char* end
    if type(value) is int:
        end = put_number(make_room(text, 21), value)
        text.size = end - text.data
    elif type(value) is tuple:
        put(text, b"[")
        for item in <tuple>value:
            put_value(text, item)
            put(text, b",")
        end_with(text, b"]")
    elif type(value) is list:
        put_value(text, tuple(<list>value))
    elif type(value) is str:
        put_string(text, value)
    elif type(value) is dict:
        put(text, b"{")
        for key, item in (<dict>value).items():
            put_string(text, key)
            put(text, b":")
            put_value(text, item)
            put(text, b",")
        end_with(text, b"}")
    elif type(value) is Step:
        put_member(text, b'{"technique":', value.technique)
        put_member(text, b',"text":', value.text)
        put_member(text, b',"cells":', value.cells)
        put_member(text, b',"because":', value.because)
        put_member(text, b',"clues":', value.clues)
        put_member(text, b',"params":', value.params)
        put_member(text, b',"chain":', value.chain)
        put(text, b"}")
    else:
        put_slowly(text, value)
    return 0


cdef inline int put_member(Text* text, const char* lead, value) except -1:
    put(text, lead)
    return put_value(text, value)


def encode_steps(list steps not None):
    """Return what `dumps` makes of the list of each step's `as_dict`, in UTF-8."""
    cdef Text text = Text(NULL, 0, 0)
    try:
        put_value(&text, steps)
        return PyBytes_FromStringAndSize(text.data, text.size)
    finally:
        PyMem_Free(text.data)
