# Pointers into NumPy arrays. Typed memoryviews would do the same, but add about 0.8 MB of C to every module
# that uses one, which is compiled at each install.
#
# Each function raises ValueError unless the array is C-contiguous and has `count` items of `item_size`
# bytes. The pointer is valid for as long as the caller holds the array.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer


cdef inline void* data_of(array, Py_ssize_t count, Py_ssize_t item_size, int flags) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS | flags)
    cdef void* data = view.buf
    cdef bint fits = view.itemsize == item_size and view.len == count * item_size
    PyBuffer_Release(&view)
    if not fits:
        raise ValueError("an array does not have the size or type expected")
    return data


cdef inline const void* readable(array, Py_ssize_t count, Py_ssize_t item_size) except? NULL:
    return data_of(array, count, item_size, 0)


cdef inline void* writable(array, Py_ssize_t count, Py_ssize_t item_size) except? NULL:
    return data_of(array, count, item_size, PyBUF_WRITABLE)
