/* Stands in front of Python's own header when the engine is built without Python.
 *
 * The C that Cython writes needs that header's declarations, though the engine calls none of them. Here they
 * get the target's sizes in place of the host's `pyconfig.h`. Each module's start-up becomes static, so the
 * compiler drops it, and with it all that only Python would have called. */
#define Py_PYCONFIG_H
#define SIZEOF_INT 4
#define SIZEOF_SHORT 2
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG 8
#define SIZEOF_VOID_P __SIZEOF_POINTER__
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define SIZEOF_WCHAR_T __SIZEOF_WCHAR_T__
#define ALIGNOF_SIZE_T __SIZEOF_SIZE_T__
#define ALIGNOF_LONG __SIZEOF_LONG__
#define HAVE_SSIZE_T 1
#define HAVE_STDDEF_H 1
#define HAVE_ERRNO_H 1
#define HAVE_PTHREAD_H 1
#define HAVE_SYS_TIME_H 1
#define _GNU_SOURCE 1
#include <sys/types.h>
#include_next <Python.h>
#undef PyMODINIT_FUNC
#define PyMODINIT_FUNC static PyObject *
