# The table of kinds, in the order of `core/kinds.py` and `fastgrid.h`.

from embed.c.header cimport KERNELS, has_avx2
from fastgrid.engine.kind cimport Kind
from fastgrid.engine.listing cimport Listing
from fastgrid.nonogram.listing cimport listing as nonogram_listing
from fastgrid.nurikabe.listing cimport listing as nurikabe_listing

cdef extern void fastgrid_describe_nonogram(Kind* kind) noexcept nogil
cdef extern void fastgrid_describe_nurikabe(Kind* kind) noexcept nogil


cdef inline void describe_kinds(Kind* kinds, Listing* listings) noexcept nogil:
    cdef bint avx2 = has_avx2()
    fastgrid_describe_nonogram(&kinds[0])
    fastgrid_describe_nurikabe(&kinds[1])
    listings[0], listings[1] = nonogram_listing(), nurikabe_listing()
    kinds[0].kernel, kinds[1].kernel = KERNELS[0][avx2], KERNELS[1][avx2]
