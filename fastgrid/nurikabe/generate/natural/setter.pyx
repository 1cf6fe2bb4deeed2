"""The making of one natural puzzle, as Python calls it: `begin`, `sketch`, one of the `make`s, and `pack`."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastgrid.native.base cimport Meter
from fastgrid.native.buffers cimport readable, writable
from fastgrid.nurikabe.explain.grading cimport EXPERT, TALLY_COUNT, Level
from fastgrid.nurikabe.generate.natural.looks cimport (
    FEATURES, MOST_ISLAND, OBLONG, PAIR, SIZE_CLASSES, STRAIGHT,
)
from fastgrid.nurikabe.generate.natural.refining cimport (
    Refiner, WhatIfs, init_refiner, polish, refine, release_refiner,
)
from fastgrid.nurikabe.generate.natural.sketch cimport (
    FAULT, NEIGHBOURS, Sketch, Theme, all_faults, begin_sketch, count_features, pick, place, take_back,
)
from fastgrid.nurikabe.generate.natural.steering cimport defeat_what_ifs, reach_level
from fastgrid.nurikabe.generate.natural.wandering cimport anneal
from fastgrid.nurikabe.generate.solution cimport mix

import numpy as np

FEATURE_COUNT, TALLIES = FEATURES, TALLY_COUNT

# The score for each island while annealing, and in the first round of repairs. These tend to break islands
# up, and have to be held back.
_EASINGS, _SYMMETRIC_EASINGS = (0, -2200), (500, -700)

cdef enum:
    OVERSIZE = 4  # how far an island may for a while outgrow its theme
    ROUNDS_A_CELL = 3
    MOST_ROUNDS = 2000
    # Polishing leans against what repairs leave behind: many islands, and numbers that meet at corners.
    POLISHING_ROUNDS = 18
    POLISHING_EASING = -1000
    POLISHING_CORNERS = -600


cdef class Setter:
    """Makes puzzles of one size, for one thread. `weights` holds an int32 for each feature of looks.pxd."""

    cdef Refiner refiner
    cdef Sketch* drawn
    cdef Meter meter
    cdef bytes fitted
    cdef int weights[FEATURES]  # with the leanings of the theme
    cdef object deadline
    cdef int area
    cdef int rounds  # of repairs, the most; 0 until there is a solution

    def __cinit__(self, int width, int height, bytes weights not None, deadline not None):
        if len(weights) != FEATURES * sizeof(int):
            raise ValueError("the weights do not match the features")
        self.fitted, self.deadline, self.area = weights, deadline, width * height
        self.meter.deadline, self.drawn = <void*>deadline, &self.refiner.sketch
        memcpy(self.weights, <const char*>weights, sizeof(self.weights))
        init_refiner(&self.refiner, width, height, self.weights, &self.meter)

    def __dealloc__(self):
        release_refiner(&self.refiner)

    def begin(self, uint64_t seed, uint64_t index, uint64_t stream):
        """Start a candidate's random numbers. Streams of one seed are unrelated."""
        self.drawn.random = mix(mix(mix(stream + 1) ^ seed) ^ mix(~index))

    def pick(self, int bound):
        """Return a random number from 0 to bound - 1."""
        return pick(self.drawn, bound)

    def sketch(self, theme, pattern, int effort):
        """Draw a solution, and return whether that worked. `effort` scales the time for this and the rest."""
        cdef const uint8_t* start = NULL
        cdef bint drawn
        if pattern is not None:
            start = <const uint8_t*>readable(pattern, self.area, 1)
        self.take(theme, start != NULL)
        with nogil:
            begin_sketch(self.drawn, start)
            drawn = anneal(self.drawn, effort)
        self.rounds = drawn * effort * min(ROUNDS_A_CELL * self.area, <int>MOST_ROUNDS)
        return drawn

    def adopt(self, theme, row):
        """As `sketch`, but take the solution of a packed puzzle. Return whether it fits the theme."""
        self.take(theme, False)
        begin_sketch(self.drawn, <const uint8_t*>readable(row, self.area, 1))
        self.rounds = 0 if all_faults(self.drawn) else min(ROUNDS_A_CELL * self.area, <int>MOST_ROUNDS)
        return self.rounds > 0

    def make_unique(self, int what_ifs):
        cdef bint made
        self.refiner.ceiling, self.refiner.what_ifs, self.refiner.exact = EXPERT, <WhatIfs>what_ifs, False
        with nogil:
            made = self.rounds and refine(&self.refiner, self.rounds)
        return made

    def polish(self):
        """Improve the looks of a puzzle from `make_unique`, which stays unique."""
        cdef Sketch* s = self.drawn
        cdef int k
        s.history.size, s.easing = 0, 0 if s.theme.mean else POLISHING_EASING
        for k in range(NEIGHBOURS):
            s.pair_scores[k] += POLISHING_CORNERS * (s.pair_features[k] == PAIR)
        with nogil:
            polish(&self.refiner, POLISHING_ROUNDS)
            if not refine(&self.refiner, POLISHING_ROUNDS):
                take_back(s, 0)

    def make_level(self, int level, tallies):
        cdef int64_t* counts = <int64_t*>writable(tallies, TALLY_COUNT, sizeof(int64_t))
        cdef bint made
        cdef int k
        with nogil:
            made = self.rounds and reach_level(&self.refiner, <Level>level, self.rounds)
        for k in range(TALLY_COUNT):
            counts[k] = self.refiner.grader.tallies[k] if made else 0
        return made

    def make_guessing(self, is_unique):
        return self.rounds > 0 and defeat_what_ifs(&self.refiner, self.rounds, is_unique) > 0

    def pack(self, row):
        cdef uint8_t* cells = <uint8_t*>writable(row, self.area, 1)
        cdef const Sketch* s = self.drawn
        cdef int cell, p
        for cell in range(self.area):
            p = place(s, cell // s.width, cell % s.width)
            cells[cell] = s.isles[p].size if s.homes[p] == p else MOST_ISLAND + 1 if s.homes[p] else 0

    def features(self, theme, row):
        """Return the count of each feature in a packed puzzle, which must be a solution."""
        counts = np.zeros(FEATURES, np.int64)
        self.take(theme, False)
        begin_sketch(self.drawn, <const uint8_t*>readable(row, self.area, 1))
        count_features(self.drawn, <int64_t*>writable(counts, FEATURES, sizeof(int64_t)))
        return counts

    cdef take(self, theme, bint fixed):
        # A size that is barred is the more of a fault the further it is from one that is allowed.
        cdef Theme* t = &self.drawn.theme
        cdef int size, distance = MOST_ISLAND
        t.family, t.largest, t.mean, t.symmetric = theme.family, theme.largest, theme.mean, theme.symmetric
        t.fixed, t.thrift, self.rounds = fixed, theme.manner.thrift, 0
        annealing, refining = (0, 0) if t.mean else _SYMMETRIC_EASINGS if t.symmetric else _EASINGS
        self.drawn.easing, self.refiner.easing = theme.easing + annealing, theme.easing + refining
        memcpy(self.weights, <const char*>self.fitted, sizeof(self.weights))
        self.weights[PAIR] += theme.manner.corners
        self.weights[PAIR + 1] += theme.manner.lines
        for size in range(2, SIZE_CLASSES):
            self.weights[OBLONG + size] += theme.manner.bars
            self.weights[STRAIGHT + size] += theme.manner.straight
        for size in range(1, MOST_ISLAND + 1):
            t.size_faults[size] = 1
        for size in theme.sizes:
            if not 0 < size <= MOST_ISLAND:
                raise ValueError("an island's size is out of range")
            t.size_faults[size], t.ceiling = 0, min(size + OVERSIZE, <int>MOST_ISLAND)
        for size in range(1, MOST_ISLAND + 1):
            t.size_faults[size] = distance = distance + 1 if t.size_faults[size] else 0
        for size in range(MOST_ISLAND - 1, 0, -1):
            t.size_faults[size] = min(t.size_faults[size], t.size_faults[size + 1] + 1)
        for size in range(1, MOST_ISLAND + 1):
            t.size_faults[size] += (FAULT - 1) * (t.size_faults[size] > 0)
