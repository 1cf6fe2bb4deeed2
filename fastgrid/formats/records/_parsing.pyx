"""JSON Lines straight into the columns of `Puzzles`, without the GIL.

It takes only records that `jsonl.from_record` is sure to accept, and stops at any other. So it has no
messages of its own. As in `_json.pxd`, a function returns where its value ends, or NULL.
"""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy, memset

from fastgrid.formats.records._json cimport (
    MOST_KEYS, Keys, Text, add_new, is_digit, past_spaces, past_string, past_value, past_word, place_of,
)
from fastgrid.native.buffers cimport writable

import numpy as np

from fastgrid.core.columns import Grids, Lines
from fastgrid.core.kinds import KINDS, puzzle_class
from fastgrid.core.puzzle import GRID_KEYS, MAX_RUN
from fastgrid.core.records import TYPES_KEY

cdef enum:
    LONGEST_LINE = 1 << 23
    NO_CELL = 127
    # Room for what the kinds declare.
    MOST_KINDS = 4
    MOST_FIELDS = 2
    MOST_OWN_KEYS = 24

cpdef enum Stop:
    FULL  # the text is used up, or the block is large enough, or the next record is unlike these
    UNKNOWN  # the next line is for Python's reader
    OTHER_PALETTE  # the next record has the palette `Parser.palette`

cdef enum Key:
    # In the order of `declare`. The clue keys of every kind follow.
    KIND
    WIDTH
    HEIGHT
    GIVENS
    SOLUTION
    STATE
    VERSION
    PALETTE
    TYPES
    FIRST_CLUE_KEY

cdef enum Layout:
    ROW_RUNS
    COLUMN_RUNS
    NUMBERS


cdef struct OwnKey:
    char text[24]  # in quotes
    Py_ssize_t size
    int field  # a clue key's place among its kind's
    Layout layout


cdef struct Kind:
    char text[24]  # in quotes
    int keys  # a bit for each of its clue keys
    int fields, most_side
    Layout layouts[MOST_FIELDS]
    bint has_colour

cdef OwnKey OWN_KEYS[MOST_OWN_KEYS]
cdef Kind DECLARED[MOST_KINDS]
cdef int OWN_KEY_COUNT, KIND_COUNT = len(KINDS), LONGEST_RUN = MAX_RUN


cdef int declare() except -1:
    """Fill the tables of keys and of kinds. Return how many keys there are."""
    cdef bytes text
    cdef int k, at, key
    names = ["kind", "width", "height", *GRID_KEYS, "version", "palette", TYPES_KEY]
    for k, kind in enumerate(KINDS):
        cls, text = puzzle_class(kind), f'"{kind}"'.encode()
        if k >= MOST_KINDS or len(cls._CLUES) > MOST_FIELDS or max(map(len, [kind, *cls._CLUES])) > 20:
            raise NotImplementedError(f"the parser's tables have no room for {kind}")
        memcpy(DECLARED[k].text, <const char*>text, len(text))
        DECLARED[k].fields, DECLARED[k].most_side = len(cls._CLUES), cls._MAX_SIDE
        DECLARED[k].has_colour = cls._HAS_COLOUR
        for at, (name, layout) in enumerate(cls._CLUES.items()):
            key = len(names)
            names.append(name)
            DECLARED[k].keys |= 1 << key
            DECLARED[k].layouts[at] = <Layout><int>("row runs", "column runs", "numbers").index(layout)
            OWN_KEYS[key].field, OWN_KEYS[key].layout = at, DECLARED[k].layouts[at]
    for key, name in enumerate(names):
        text = f'"{name}"'.encode()
        OWN_KEYS[key].size = len(text)
        memcpy(OWN_KEYS[key].text, <const char*>text, len(text))
    return len(names)


OWN_KEY_COUNT = declare()


cdef struct Lists:
    # The `Lines` of a block. A record's lists are read in after those that are kept.
    int32_t* starts
    int32_t* numbers
    Py_ssize_t kept  # lines
    # Of the record's:
    Py_ssize_t count
    int32_t least, most  # of the numbers, or in colour of the lengths
    int32_t colours  # the highest colour, or 0 if there are no pairs


cdef struct Cells:
    # The `Grids` of a block, likewise.
    int8_t* first
    Py_ssize_t kept  # cells
    Py_ssize_t height, width
    bint as_text  # whether they are still characters


cdef struct Record:
    int keys  # a bit for each of our own keys that it has
    int kind
    bint in_colour  # as the block is
    int32_t width, height, version
    Text palette
    Py_ssize_t palette_size
    Lists fields[MOST_FIELDS]
    Lists scratch  # for a grid that is written in numbers
    Cells grids[3]
    # Its other members, which are metadata.
    Keys others
    Text starts[MOST_KEYS]
    Text ends[MOST_KEYS]
    bint exact[MOST_KEYS]


cdef inline Text read_whole(Text p, int32_t* number) noexcept nogil:
    """Up to nine digits, or -1. The caller sees to what follows."""
    cdef int32_t value = p[0] - 48
    cdef Text first = p
    if not is_digit(p[0]):
        number[0] = -1
        return p + 2 if p[0] == b"-" and p[1] == b"1" else NULL
    p += 1
    while is_digit(p[0]):
        if value == 0 or p - first == 9:
            return NULL
        value, p = 10 * value + p[0] - 48, p + 1
    number[0] = value
    return p


cdef Text read_pair(Text p, int32_t* pair) noexcept nogil:
    p = read_whole(past_spaces(p + 1), pair) if p[0] == b"[" else NULL
    if p == NULL or past_spaces(p)[0] != b",":
        return NULL
    p = read_whole(past_spaces(past_spaces(p) + 1), pair + 1)
    if p == NULL or past_spaces(p)[0] != b"]" or pair[1] < 1:
        return NULL
    return past_spaces(p) + 1


cdef inline Text read_lists(Text p, Lists* lists, bint are_runs, bint pairs) noexcept nogil:
    """Among runs, a list of just 0 is an empty one."""
    cdef int32_t* numbers = lists.numbers
    cdef int32_t* starts = lists.starts + lists.kept
    cdef int32_t size = starts[0], first, count = 0, least = LONGEST_RUN, most = 0, number = 0
    lists.colours = 0
    if p[0] != b"[":
        return NULL
    while True:
        p = past_spaces(p + 1)
        if p[0] != b"[":
            return NULL
        p, first = past_spaces(p + 1), size
        if are_runs and p[0] == b"0" and p[1] == b"]":
            p += 1
        while p[0] != b"]" or size > first:
            if pairs:
                p = read_pair(p, numbers + 2 * size)
                number, lists.colours = numbers[2 * size], max(lists.colours, numbers[2 * size + 1])
            else:
                p = read_whole(p, &number)
                numbers[size] = number
            if p == NULL:
                return NULL
            size, least, most = size + 1, min(least, number), max(most, number)
            if p[0] != b",":
                p = past_spaces(p)
                if p[0] == b"]":
                    break
                if p[0] != b",":
                    return NULL
            p = past_spaces(p + 1)
        count, p = count + 1, past_spaces(p + 1)
        starts[count] = size
        if p[0] != b",":
            lists.count, lists.least, lists.most = count, least, most
            return p + 1 if p[0] == b"]" else NULL


cdef Py_ssize_t width_of(const Lists* lists) noexcept nogil:
    """Return the length of every list, or 0 if they differ."""
    cdef const int32_t* starts = lists.starts + lists.kept
    cdef Py_ssize_t row
    for row in range(lists.count):
        if starts[row + 1] - starts[row] != starts[1] - starts[0]:
            return 0
    return starts[1] - starts[0]


cdef Text read_cells(Text p, Text end, Cells* cells, Lists* scratch) noexcept nogil:
    """A list of strings of one length, or of lists of numbers. `fits` looks at the cells later."""
    cdef int8_t* out = cells.first + cells.kept
    cdef Py_ssize_t i, width
    cdef Text quote
    if p[0] != b"[":
        return NULL
    cells.height, cells.as_text = 0, past_spaces(p + 1)[0] == b'"'
    if not cells.as_text:
        p = read_lists(p, scratch, False, False)
        if p == NULL or scratch.most >= NO_CELL:
            return NULL
        cells.height, cells.width = scratch.count, width_of(scratch)
        for i in range(cells.height * cells.width):
            out[i] = <int8_t>scratch.numbers[i]
        return p
    p = past_spaces(p + 1)
    quote = <Text>memchr(p + 1, 34, end - p)
    if quote == NULL:
        return NULL
    width = cells.width = quote - p - 1
    while end - p > width + 1 and p[0] == b'"' and p[width + 1] == b'"':
        if width <= 32 < end - p:
            memcpy(out, p + 1, 32)  # a fixed size is quicker
        else:
            memcpy(out, p + 1, width)
        out, p = out + width, past_spaces(p + width + 2)
        cells.height += 1
        if p[0] != b",":
            return p + 1 if p[0] == b"]" else NULL
        p = past_spaces(p + 1)
    return NULL


cdef Text read_member(Text p, Text end, Record* record) noexcept nogil:
    cdef Text name = p
    cdef int32_t* number
    cdef int key = 0, k
    cdef bint exact = True
    p = past_string(name, &exact)
    if p == NULL or not exact or past_spaces(p)[0] != b":":
        return NULL
    cdef Py_ssize_t size = p - name
    p = past_spaces(past_spaces(p) + 1)
    while key < OWN_KEY_COUNT and (size != OWN_KEYS[key].size or memcmp(name, OWN_KEYS[key].text, size)):
        key += 1
    if key == OWN_KEY_COUNT:
        k = record.others.count
        if not add_new(&record.others, name, size):
            return NULL
        record.starts[k] = p
        record.ends[k] = past_value(p, &exact, 0)
        record.exact[k] = exact
        return record.ends[k]
    if record.keys >> key & 1 or key == TYPES:
        return NULL
    if p[0] == b"n":  # a null is as good as absent
        return past_word(p, b"null")
    record.keys |= 1 << key
    if key == PALETTE:
        record.palette = p
        p = past_value(p, &exact, 0)
        record.palette_size = p - record.palette if p else 0
        return p
    if key == KIND:
        for k in range(KIND_COUNT):
            record.kind, name = k, past_word(p, DECLARED[k].text)
            if name:
                return name
        return NULL
    if GIVENS <= key <= STATE:
        return read_cells(p, end, &record.grids[key - GIVENS], &record.scratch)
    if key < FIRST_CLUE_KEY:
        number = &record.width if key == WIDTH else &record.height if key == HEIGHT else &record.version
        p = read_whole(p, number)
        if p and p[0] == b"." and p[1] == b"0":  # as pandas writes a column that has nulls
            p += 2
        return p
    cdef Lists* lists = &record.fields[OWN_KEYS[key].field]
    cdef bint are_runs = OWN_KEYS[key].layout != NUMBERS
    cdef Text after = NULL
    if not record.in_colour:
        after = read_lists(p, lists, are_runs, False)
    elif are_runs:
        after = read_lists(p, lists, True, True)
    if after:
        return after
    # These clues do not suit this block. Read on, to learn whether the record has another palette.
    record.keys |= 1 << TYPES  # which no sound record has
    return past_value(p, &exact, 0)


cdef bint read_record(Text p, Text end, Record* record) noexcept nogil:
    record.others.count = record.keys = record.palette_size = 0
    if p[0] != b"{" or end - p > LONGEST_LINE:
        return False
    while True:
        p = read_member(past_spaces(p + 1), end, record)
        if p == NULL:
            return False
        assert p <= end
        p = past_spaces(p)
        if p[0] != b",":
            return p[0] == b"}" and past_spaces(p + 1 + (p[1] == b",")) == end  # as in a list


cdef inline bint has(const Record* record, int key) noexcept nogil:
    return record.keys >> key & 1


cdef bint is_puzzle(Record* record, int colours) noexcept nogil:
    """Check the clues, and note the size that they give. `colours` is 0 for black and white."""
    cdef Py_ssize_t height = 0, width = 0, at
    cdef const Lists* lists
    if not has(record, KIND) or (has(record, VERSION) and not (colours and record.version == 2)):
        return False
    cdef const Kind* kind = &DECLARED[record.kind]
    if record.keys >> TYPES != kind.keys >> TYPES or (colours and not kind.has_colour):
        return False
    for at in range(kind.fields):
        lists = &record.fields[at]
        if kind.layouts[at] == NUMBERS:
            height, width = lists.count, width_of(lists)
        elif lists.least < 1 or lists.most > LONGEST_RUN or lists.colours > colours:
            return False
        elif kind.layouts[at] == ROW_RUNS:
            height = lists.count
        else:
            width = lists.count
    if (has(record, HEIGHT) and record.height != height) or (has(record, WIDTH) and record.width != width):
        return False
    record.height, record.width = height, width
    return width > 0 and max(height, width) <= kind.most_side


cdef bint from_plain(uint8_t* cell, Py_ssize_t area) noexcept nogil:
    """As `fits`, for `#`, `.` and `?`. With no table and no branch, the compiler can use SIMD."""
    cdef uint8_t known = 1, filled, undecided, blank
    cdef Py_ssize_t i
    for i in range(area):
        filled, undecided, blank = cell[i] == 35, cell[i] == 63, cell[i] == 46
        known &= <uint8_t>(filled + undecided + blank)
        cell[i] = filled - undecided
    return known


cdef bint fits(const Record* record, int key, int colours, const int8_t* values) noexcept nogil:
    """Check a grid against its puzzle, and turn characters into their `values`."""
    cdef const Cells* cells = &record.grids[key - GIVENS]
    cdef Py_ssize_t i, area = cells.height * cells.width
    cdef int8_t* cell = cells.first + cells.kept
    cdef int8_t most = -1
    if cells.height != record.height or cells.width != record.width:
        return False
    if cells.as_text and colours == 0 and key != GIVENS:
        return from_plain(<uint8_t*>cell, area)
    for i in range(area):
        if cells.as_text:
            cell[i] = values[<uint8_t>cell[i]]
        most = max(most, cell[i])
    return most <= max(colours, 1) and (most >= 0 or key != GIVENS)  # Python drops givens that give nothing


cdef class Parser:
    """Reads a text of so many whole lines, a block of like records at a time.

    Every array has room for the most that so much text can hold: a cell takes a byte of it, a number two,
    and a list three. Each block's columns follow the last block's.
    """

    cdef readonly Py_ssize_t at, line
    cdef readonly bytes palette
    cdef bytes text
    cdef list arrays
    cdef object meta, table, spans, present
    cdef Py_ssize_t size, rows, first, count  # the block has the tables' rows from `first` to `count`
    cdef int64_t* entries  # for each record: its height, width and line
    cdef int64_t* first_span  # for each key of the metadata, a span for each record
    cdef uint8_t* has_grid  # for each sort of grid, a flag for each record
    cdef uint8_t* first_meta  # the block's values of metadata, copied
    cdef Py_ssize_t meta_size
    cdef Keys keys  # of the block's metadata
    cdef int ranks[MOST_KEYS]  # each key's place in an order that all the block's records keep
    cdef bint exact[MOST_KEYS]  # whether a key's values are all just what Python would write
    cdef int kind
    cdef int8_t values[256]
    cdef Record record

    def __cinit__(self, bytes text not None, Py_ssize_t lines):
        if not text.endswith(b"\n"):
            raise ValueError("the text must end in a newline")
        cdef Py_ssize_t size = len(text), rows = min(lines, size // 20 + 1)
        cdef Lists* lists
        cdef int at
        self.text, self.size, self.rows, self.arrays = text, size, rows, []
        self.meta, self.table = np.empty(size + 64, np.uint8), np.empty((rows, 3), np.int64)
        self.spans, self.present = np.empty((MOST_KEYS, rows, 2), np.int64), np.empty((3, rows), np.bool_)
        self.first_meta = <uint8_t*>writable(self.meta, size + 64, 1)
        self.entries = <int64_t*>writable(self.table, 3 * rows, 8)
        self.first_span = <int64_t*>writable(self.spans, 2 * MOST_KEYS * rows, 8)
        self.has_grid = <uint8_t*>writable(self.present, 3 * rows, 1)
        for at in range(MOST_FIELDS + 1):
            lists = &self.record.fields[at] if at < MOST_FIELDS else &self.record.scratch
            lists.starts = <int32_t*>self.allocate(size // 3 + 8, np.int32)
            lists.numbers = <int32_t*>self.allocate(size // 2 + 8, np.int32)
            lists.starts[0] = 0
        for at in range(3):
            self.record.grids[at].first = <int8_t*>self.allocate(size + 64, np.int8)

    cdef void* allocate(self, Py_ssize_t count, dtype) except NULL:
        array = np.empty(count, dtype)
        self.arrays.append(array)
        return writable(array, count, array.itemsize)

    cdef claim(self, int array, Py_ssize_t count):
        """Hand the first so many items of an array to the block. The next block has the rest."""
        taken, self.arrays[array] = self.arrays[array][:count], self.arrays[array][count:]
        return taken

    def take(self, bytes palette not None, bytes chars not None, Py_ssize_t most_cells):
        """Read records of one kind that have this palette's text, which is empty for black and white.

        Return why it stopped and, if there are any: the kind, a row for each record (its height, width and
        line), the clue fields, the grids, and the metadata's text with a (key, spans, exact) for each key.
        """
        cdef Py_ssize_t i, size = len(palette)
        cdef int colours = len(chars) - 1 if size else 0
        cdef Text text = self.text
        cdef Text expected = palette
        cdef Stop stop
        memset(self.values, NO_CELL, 256)
        self.values[63] = -1  # a question mark
        for i in range(len(chars)):
            self.values[<uint8_t>chars[i]] = <int8_t>i
        self.first, self.keys.count = self.count, 0
        self.record.in_colour = colours > 0
        with nogil:
            stop = self.read_block(text, expected, size, colours, most_cells)
        if stop == OTHER_PALETTE:
            size = self.record.palette_size
            self.palette = self.record.palette[:size] if size else b""
        return <int>stop, self.columns() if self.count > self.first else None

    cdef columns(self):
        cdef Lists* lists
        cdef Cells* cells
        cdef Py_ssize_t size
        cdef int at, key
        kind, rows, fields, grids = list(KINDS)[self.kind], slice(self.first, self.count), {}, {}
        for at, name in enumerate(puzzle_class(kind)._CLUES):
            lists = &self.record.fields[at]
            size = lists.starts[lists.kept] << self.record.in_colour
            starts, numbers = self.claim(2 * at, lists.kept + 1), self.claim(2 * at + 1, size)
            fields[name] = Lines(starts, numbers.reshape(-1, 2) if self.record.in_colour else numbers)
            lists.starts, lists.numbers, lists.kept = lists.starts + lists.kept + 1, lists.numbers + size, 0
            lists.starts[0] = 0
        for at, name in enumerate(GRID_KEYS):
            cells = &self.record.grids[at]
            if cells.kept:
                grids[name] = Grids(self.present[at, rows], self.claim(2 * MOST_FIELDS + 2 + at, cells.kept))
                cells.first, cells.kept = cells.first + cells.kept, 0
        keys = [None] * self.keys.count
        for key in range(self.keys.count):
            name = self.keys.starts[key][:self.keys.sizes[key]]
            keys[self.ranks[key]] = name, self.spans[key, rows], self.exact[key]
        text, self.meta = self.meta[:self.meta_size], self.meta[self.meta_size:]
        self.first_meta, self.meta_size = self.first_meta + self.meta_size, 0
        return kind, self.table[rows], fields, grids, text, keys

    def skip(self):
        """Return the next line, and pass over it."""
        start, self.at = self.at, self.text.index(b"\n", self.at) + 1
        self.line += 1
        return self.text[start:self.at]

    cdef Stop read_block(
        self, Text text, Text palette, Py_ssize_t size, int colours, Py_ssize_t cells
    ) noexcept nogil:
        cdef Record* record = &self.record
        cdef Text p
        cdef Text end
        cdef Stop stop
        cdef bint other_kind
        while self.at < self.size and cells > 0:
            p = past_spaces(text + self.at)
            end = <Text>memchr(p, 10, text + self.size - p)
            if p < end:
                stop = UNKNOWN
                if self.count < self.rows and read_record(p, end, record):
                    if record.palette_size != size or (size and memcmp(record.palette, palette, size)):
                        stop = OTHER_PALETTE
                    elif self.is_sound(colours):
                        stop = FULL
                other_kind = self.count > self.first and record.kind != self.kind
                if stop != FULL or other_kind or not self.keep_meta():
                    return stop
                self.keep()
                cells -= record.height * record.width
            self.at, self.line = end + 1 - text, self.line + 1
        return FULL

    cdef bint is_sound(self, int colours) noexcept nogil:
        cdef int key
        if not is_puzzle(&self.record, colours):
            return False
        for key in range(GIVENS, STATE + 1):
            if has(&self.record, key) and not fits(&self.record, key, colours, self.values):
                return False
        return True

    cdef bint keep_meta(self) noexcept nogil:
        """Add the record's other members to their columns, unless its keys do not fit the block's order."""
        cdef const Keys* own = &self.record.others
        cdef int columns[MOST_KEYS]
        cdef int i, key, other, rank = -1, added = 0
        cdef int64_t* span
        cdef Py_ssize_t size
        for i in range(own.count):
            key = columns[i] = place_of(&self.keys, own.starts[i], own.sizes[i])
            if key >= 0 and self.ranks[key] < rank:
                return False
            rank, added = self.ranks[key] if key >= 0 else rank, added + (key < 0)
        if self.keys.count + added > MOST_KEYS:
            return False
        for key in range(self.keys.count):
            memset(self.first_span + 2 * (key * self.rows + self.count), 0, 16)
        rank = -1
        for i in range(own.count):
            key = columns[i]
            if key < 0:  # a new key goes just after the record's previous one
                key = self.keys.count
                add_new(&self.keys, own.starts[i], own.sizes[i])
                for other in range(key):
                    self.ranks[other] += self.ranks[other] > rank
                self.ranks[key], self.exact[key] = rank + 1, True
                span = self.first_span + 2 * (key * self.rows + self.first)
                memset(span, 0, 16 * (self.count - self.first))
            rank, size = self.ranks[key], self.record.ends[i] - self.record.starts[i]
            span = self.first_span + 2 * (key * self.rows + self.count)
            self.exact[key] &= self.record.exact[i]
            # A value that the record before also has shares its span, so that it is decoded only once.
            if self.count > self.first and (span - 1)[0] - (span - 2)[0] == size:
                if memcmp(self.first_meta + (span - 2)[0], self.record.starts[i], size) == 0:
                    memcpy(span, span - 2, 16)
                    continue
            memcpy(self.first_meta + self.meta_size, self.record.starts[i], size)
            span[0], span[1] = self.meta_size, self.meta_size + size
            self.meta_size += size
        return True

    cdef void keep(self) noexcept nogil:
        cdef Record* record = &self.record
        cdef int64_t* entry = self.entries + 3 * self.count
        cdef int at
        entry[0], entry[1], entry[2], self.kind = record.height, record.width, self.line, record.kind
        for at in range(DECLARED[record.kind].fields):
            record.fields[at].kept += record.fields[at].count
        for at in range(3):
            self.has_grid[at * self.rows + self.count] = has(record, GIVENS + at)
            record.grids[at].kept += record.height * record.width * has(record, GIVENS + at)
        self.count += 1
