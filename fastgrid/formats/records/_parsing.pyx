"""JSON Lines straight into the arrays that the engines take, without the GIL.

It takes only records that `jsonl.from_record` is sure to accept, and stops at any other. So it has no
messages of its own. As in `_json.pxd`, a function returns where its value ends, or NULL.
"""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy, memset

from fastgrid.formats.records._index cimport COLOUR_SHIFT, GAP_BIT, Entry
from fastgrid.formats.records._json cimport (
    Copy, Keys, Text, copy_key, copy_value, is_digit, is_new, past_spaces,
)
from fastgrid.native.buffers cimport readable, writable

import numpy as np

cdef enum:
    MAX_SIDE = 1024
    MAX_NURIKABE_SIDE = 256
    MAX_RUN = 1_000_000
    MAX_COLOURS = 31
    LONGEST_LINE = 1 << 23
    NO_CELL = 127

cpdef enum Stop:
    FULL  # the text is used up, or the block is large enough, or the next record is unlike these
    UNKNOWN  # the next line is for Python's reader
    OTHER_PALETTE  # the next record has the palette `Parser.palette`

cdef enum Key:
    # In the order of `KEYS`.
    KIND
    ID
    WIDTH
    HEIGHT
    ROWS
    COLUMNS
    SOLUTION
    CLUES
    STATE
    VERSION
    PALETTE
    GIVENS
    OTHER

KEYS = (
    "kind", "id", "width", "height", "rows", "columns", "solution", "clues", "state", "version", "palette",
    "givens",
)
cdef char KEY_TEXT[<int>OTHER][16]
cdef Py_ssize_t KEY_SIZE[<int>OTHER]


cdef void fill_keys():
    cdef bytes text
    for key, name in enumerate(KEYS):
        text = f'"{name}":'.encode()
        KEY_SIZE[key] = len(text)
        memcpy(KEY_TEXT[key], <const char*>text, len(text))


fill_keys()


cdef struct Lists:
    # A list of lists of numbers. A pair is kept as a colour run.
    int count
    int32_t ends[MAX_SIDE]
    int32_t* numbers
    int32_t least, most  # of the numbers that are not in pairs
    int32_t pairs, colours  # how many pairs there are, and their highest colour


cdef struct Cells:
    int8_t* first
    Py_ssize_t height, width
    bint as_text  # whether they are still characters


cdef struct Record:
    int keys  # a bit for each Key that it has
    bint nurikabe
    int32_t width, height, version
    Text palette
    Py_ssize_t palette_size
    Lists rows, columns, grid  # a Nurikabe's numbers are in `rows`
    Cells solution, state
    int8_t* next_cell
    Text id
    Text id_end
    Copy meta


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


cdef Text read_pair(Text p, int32_t* run, Lists* lists) noexcept nogil:
    cdef int32_t length = 0, colour = 0
    p = read_whole(past_spaces(p + 1), &length)
    if p == NULL or past_spaces(p)[0] != b",":
        return NULL
    p = read_whole(past_spaces(past_spaces(p) + 1), &colour)
    if p == NULL or past_spaces(p)[0] != b"]" or not (0 < length <= MAX_RUN and 0 < colour <= MAX_COLOURS):
        return NULL
    run[0] = length | (colour - 1) << COLOUR_SHIFT
    lists.pairs, lists.colours = lists.pairs + 1, max(lists.colours, colour)
    return past_spaces(p) + 1


cdef Text read_lists(Text p, Lists* lists, bint are_runs) noexcept nogil:
    """Among runs, a list of just 0 is an empty one."""
    cdef int32_t* numbers = lists.numbers
    cdef int32_t size = 0, first, count = 0, least = MAX_RUN, most = 0, number = 0
    lists.pairs = lists.colours = 0
    if p[0] != b"[":
        return NULL
    while True:
        p = past_spaces(p + 1)
        if p[0] != b"[" or count == MAX_SIDE:
            return NULL
        p, first = past_spaces(p + 1), size
        if are_runs and p[0] == b"0" and p[1] == b"]":
            p += 1
        while p[0] != b"]" or size > first:
            if p[0] == b"[":
                p = read_pair(p, numbers + size, lists)
            else:
                p = read_whole(p, &number)
                numbers[size], least, most = number, min(least, number), max(most, number)
            if p == NULL:
                return NULL
            size += 1
            if p[0] != b",":
                p = past_spaces(p)
                if p[0] == b"]":
                    break
                if p[0] != b",":
                    return NULL
            p = past_spaces(p + 1)
        lists.ends[count] = size
        count, p = count + 1, past_spaces(p + 1)
        if p[0] != b",":
            lists.count, lists.least, lists.most = count, least, most
            return p + 1 if p[0] == b"]" else NULL


cdef bint is_rectangle(const Lists* lists) noexcept nogil:
    cdef int64_t row
    for row in range(lists.count):
        if lists.ends[row] != (row + 1) * lists.ends[0]:
            return False
    return lists.pairs == 0 and lists.ends[0] > 0


cdef Text read_cells(Text p, Text end, Record* record, Cells* cells) noexcept nogil:
    """A list of strings of one length, or of lists of numbers. `fits` looks at the cells later."""
    cdef int8_t* out = record.next_cell
    cdef Py_ssize_t i, width
    cdef Text quote
    if p[0] != b"[":
        return NULL
    cells.first, cells.height, cells.as_text = out, 0, past_spaces(p + 1)[0] == b'"'
    if not cells.as_text:
        p = read_lists(p, &record.grid, False)
        if p == NULL or not is_rectangle(&record.grid) or record.grid.most > MAX_COLOURS:
            return NULL
        cells.height, cells.width = record.grid.count, record.grid.ends[0]
        for i in range(cells.height * cells.width):
            out[i] = <int8_t>record.grid.numbers[i]
        record.next_cell += cells.height * cells.width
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
            record.next_cell = out
            return p + 1 if p[0] == b"]" else NULL
        p = past_spaces(p + 1)
    return NULL


cdef Text read_member(Text p, Text end, Record* record, Keys* others) noexcept nogil:
    cdef Copy* meta = &record.meta
    cdef uint8_t* comma = meta.out
    cdef int key = 0
    cdef bint exact = meta.exact
    comma[0] = b","
    meta.out += 1
    p = copy_key(p, meta)
    if p == NULL:
        return NULL
    cdef Py_ssize_t size = meta.out - comma - 1
    while key < OTHER and (size != KEY_SIZE[key] or memcmp(comma + 1, KEY_TEXT[key], size)):
        key += 1
    if key == OTHER:
        return copy_value(p, meta, 0) if is_new(others, comma + 1, size) else NULL
    if record.keys >> key & 1 or key == GIVENS:
        return NULL
    record.keys |= 1 << key
    if key == ID:
        meta.exact = True
        p = copy_value(p, meta, 0)
        if not meta.exact:
            return NULL
        record.id, record.id_end, meta.exact = comma, meta.out, exact
        return p
    if key == PALETTE:
        record.palette = p
        p = copy_value(p, meta, 0)
        record.palette_size, meta.out = p - record.palette if p else 0, comma
        return p
    meta.out = comma
    if key == KIND:
        if end - p < 10:
            return NULL
        record.nurikabe = memcmp(p, b'"nurikabe"', 10) == 0
        return p + 10 if record.nurikabe or memcmp(p, b'"nonogram"', 10) == 0 else NULL
    if key == ROWS or key == CLUES:
        return read_lists(p, &record.rows, key == ROWS)
    if key == COLUMNS:
        return read_lists(p, &record.columns, True)
    if key == SOLUTION or key == STATE:
        return read_cells(p, end, record, &record.solution if key == SOLUTION else &record.state)
    return read_whole(
        p, &record.width if key == WIDTH else &record.height if key == HEIGHT else &record.version
    )


cdef bint read_record(Text p, Text end, Record* record) noexcept nogil:
    cdef Keys others
    others.count = record.keys = record.palette_size = 0
    if p[0] != b"{" or end - p > LONGEST_LINE:
        return False
    while True:
        p = read_member(past_spaces(p + 1), end, record, &others)
        if p == NULL:
            return False
        assert p <= end
        p = past_spaces(p)
        if p[0] != b",":
            return p[0] == b"}" and past_spaces(p + 1 + (p[1] == b",")) == end  # as in a list


cdef inline bint has(const Record* record, Key key) noexcept nogil:
    return record.keys >> key & 1


cdef bint are_clues(const Lists* lists, int colours) noexcept nogil:
    """`colours` is 0 for black and white."""
    if colours:
        return lists.pairs == lists.ends[lists.count - 1] and lists.colours <= colours
    return lists.pairs == 0 and lists.least > 0 and lists.most <= MAX_RUN


cdef bint is_puzzle(Record* record, int colours) noexcept nogil:
    """Check the clues, and note the size that they give."""
    cdef int clue_keys = record.keys & (1 << ROWS | 1 << COLUMNS | 1 << CLUES), height, width
    if not has(record, KIND) or (has(record, VERSION) and not (colours and record.version == 2)):
        return False
    if record.nurikabe:
        if clue_keys != 1 << CLUES or colours or not is_rectangle(&record.rows):
            return False
        height, width = record.rows.count, record.rows.ends[0]
        if max(height, width) > MAX_NURIKABE_SIDE:
            return False
    else:
        if clue_keys != 1 << ROWS | 1 << COLUMNS:
            return False
        if not are_clues(&record.rows, colours) or not are_clues(&record.columns, colours):
            return False
        height, width = record.rows.count, record.columns.count
    if (has(record, HEIGHT) and record.height != height) or (has(record, WIDTH) and record.width != width):
        return False
    record.height, record.width = height, width
    return True


cdef bint from_plain(uint8_t* cell, Py_ssize_t area) noexcept nogil:
    """As `fits`, for `#`, `.` and `?`. With no table and no branch, the compiler can use SIMD."""
    cdef uint8_t known = 1, filled, undecided, blank
    cdef Py_ssize_t i
    for i in range(area):
        filled, undecided, blank = cell[i] == 35, cell[i] == 63, cell[i] == 46
        known &= <uint8_t>(filled + undecided + blank)
        cell[i] = filled - undecided
    return known


cdef bint fits(const Record* record, const Cells* cells, int colours, const int8_t* values) noexcept nogil:
    """Check a grid against its puzzle, and turn characters into their `values`."""
    cdef Py_ssize_t i, area = cells.height * cells.width
    cdef int8_t* cell = cells.first
    cdef int8_t most = 0
    if cells.height != record.height or cells.width != record.width:
        return False
    if cells.as_text and colours == 0:
        return from_plain(<uint8_t*>cell, area)
    for i in range(area):
        if cells.as_text:
            cell[i] = values[<uint8_t>cell[i]]
        most = max(most, cell[i])
    return most <= max(colours, 1)


cdef Py_ssize_t pack_plain(const Record* record, int32_t* out) noexcept nogil:
    """Write `Nonogram._packed`, and return its size."""
    cdef int height = record.height, width = record.width, first = height + width + 3, i
    cdef int across = record.rows.ends[height - 1], down = record.columns.ends[width - 1]
    out[0], out[1], out[2] = height, width, first
    for i in range(height):
        out[3 + i] = first + record.rows.ends[i]
    for i in range(width):
        out[3 + height + i] = first + across + record.columns.ends[i]
    memcpy(out + first, record.rows.numbers, 4 * across)
    memcpy(out + first + across, record.columns.numbers, 4 * down)
    return first + across + down


cdef Py_ssize_t pack_colour(const Record* record, int colours, int64_t* out) noexcept nogil:
    cdef Py_ssize_t size = record.height + record.width + 4, place = 3, side, line, at, last
    cdef const Lists* lists
    cdef int32_t run, following
    out[0], out[1], out[2], out[size - 1] = record.height, record.width, size, colours
    for side in range(2):
        lists, at = &record.columns if side else &record.rows, 0
        for line in range(lists.count):
            last = lists.ends[line] - 1
            while at <= last:
                run, following = lists.numbers[at], lists.numbers[min(at + 1, last)]
                out[size] = run | ((run ^ following) >> COLOUR_SHIFT == 0) << GAP_BIT
                at, size = at + 1, size + 1
            out[place] = size
            place += 1
    return size


cdef class Parser:
    """Reads a text of so many whole lines, a block of like records at a time.

    Every array has room for the most that so much text can hold: a cell takes a byte of it, a number two,
    a list three, and a pair six.
    """

    cdef readonly object entries, cells, meta
    cdef readonly Py_ssize_t at, line
    cdef readonly bytes palette
    cdef bytes text
    cdef object clues, scratch
    cdef Py_ssize_t size, lines, count, clue_bytes, longest
    cdef Entry* entry
    cdef uint8_t* first_clue
    cdef int8_t* first_cell
    cdef uint8_t* first_meta
    cdef int8_t values[256]
    cdef Record record

    def __cinit__(self, bytes text not None, Py_ssize_t lines):
        if not text.endswith(b"\n"):
            raise ValueError("the text must end in a newline")
        cdef Py_ssize_t size = len(text)
        self.text, self.size, self.lines = text, size, min(lines, size // 30 + 1)
        self.entries = np.empty(self.lines * sizeof(Entry), np.uint8)
        self.clues, self.cells = np.empty(3 * size + 64, np.uint8), np.empty(size + 64, np.int8)
        self.meta = np.empty(size + 64, np.uint8)
        self.entry = <Entry*>writable(self.entries, len(self.entries), 1)
        self.first_clue = <uint8_t*>writable(self.clues, len(self.clues), 1)
        self.record.next_cell = self.first_cell = <int8_t*>writable(self.cells, len(self.cells), 1)
        self.record.meta.out = self.first_meta = <uint8_t*>writable(self.meta, len(self.meta), 1)

    cdef int make_room(self) except -1:
        """Let the lists of a record hold the next line's numbers."""
        cdef Py_ssize_t size = self.text.find(b"\n", self.at) - self.at, room
        if self.longest < LONGEST_LINE and size >= self.longest:
            self.longest = min(2 * size + (1 << 15), <Py_ssize_t>LONGEST_LINE)
            room = self.longest // 2 + 8
            self.scratch = np.empty(3 * room, np.int32)
            self.record.rows.numbers = <int32_t*>writable(self.scratch, 3 * room, 4)
            self.record.columns.numbers = self.record.rows.numbers + room
            self.record.grid.numbers = self.record.rows.numbers + 2 * room
        return 0

    def take(self, bytes palette not None, bytes chars not None, Py_ssize_t most_cells):
        """Read records of one kind that have this palette's text, which is empty for black and white.

        Return why it stopped, the kind, and the bytes of the records' entries and of their clues.
        """
        cdef Py_ssize_t i, first = self.count, start = (self.clue_bytes + 7) // 8 * 8, size = len(palette)
        cdef int colours = len(chars) - 1 if size else 0
        cdef Text expected = palette
        cdef bint nurikabe = False
        cdef Stop stop
        memset(self.values, NO_CELL, 256)
        self.values[63] = -1  # a question mark
        for i in range(len(chars)):
            self.values[<uint8_t>chars[i]] = <int8_t>i
        self.clue_bytes = start
        self.make_room()
        cdef Text text = self.text
        with nogil:
            stop = self.read_block(text, expected, size, colours, most_cells, &nurikabe)
        if stop == OTHER_PALETTE:
            size = self.record.palette_size
            self.palette = self.record.palette[:size] if size else b""
        entries = self.entries[first * sizeof(Entry):self.count * sizeof(Entry)]
        return <int>stop, "nurikabe" if nurikabe else "nonogram", entries, self.clues[start:self.clue_bytes]

    def skip(self):
        """Return the next line, and pass over it."""
        start, self.at = self.at, self.text.index(b"\n", self.at) + 1
        self.line += 1
        return self.text[start:self.at]

    cdef Stop read_block(
        self, Text text, Text palette, Py_ssize_t size, int colours, Py_ssize_t cells, bint* nurikabe
    ) noexcept nogil:
        cdef Record* record = &self.record
        cdef Py_ssize_t first = self.count, start = self.clue_bytes
        cdef Text p
        cdef Text end
        cdef uint8_t* meta
        cdef int8_t* cell
        cdef Stop stop
        while self.at < self.size and cells > 0:
            p = past_spaces(text + self.at)
            end = <Text>memchr(p, 10, text + self.size - p)
            if self.longest < LONGEST_LINE and end - p > self.longest:
                return FULL
            if p < end:
                meta, cell, record.meta.exact = record.meta.out, record.next_cell, True
                record.id = record.id_end = meta
                stop = UNKNOWN
                if read_record(p, end, record) and self.count < self.lines:
                    if record.palette_size != size or (size and memcmp(record.palette, palette, size)):
                        stop = OTHER_PALETTE
                    elif self.is_sound(colours):
                        stop = FULL
                assert record.meta.out - self.first_meta <= end + 8 - text
                assert record.next_cell - self.first_cell <= end - text
                if stop != FULL or (self.count > first and record.nurikabe != nurikabe[0]):
                    record.meta.out, record.next_cell = meta, cell
                    return stop
                self.keep(end + 1 - text, meta, colours, start)
                nurikabe[0], cells = record.nurikabe, cells - record.height * record.width
            self.at, self.line = end + 1 - text, self.line + 1
        return FULL

    cdef bint is_sound(self, int colours) noexcept nogil:
        cdef Record* record = &self.record
        return (
            is_puzzle(record, colours)
            and (not has(record, SOLUTION) or fits(record, &record.solution, colours, self.values))
            and (not has(record, STATE) or fits(record, &record.state, colours, self.values))
        )

    cdef void keep(self, Py_ssize_t end, Text meta, int colours, Py_ssize_t start) noexcept nogil:
        cdef Record* record = &self.record
        cdef Entry* entry = self.entry + self.count
        cdef uint8_t* out = self.first_clue + self.clue_bytes
        entry.line, entry.start, entry.end = self.line, self.at, end
        entry.height, entry.width = record.height, record.width
        entry.clues = (self.clue_bytes - start) >> (3 if colours else 2)
        entry.solution = record.solution.first - self.first_cell if has(record, SOLUTION) else -1
        entry.state = record.state.first - self.first_cell if has(record, STATE) else -1
        entry.meta, entry.meta_end = meta - self.first_meta, record.meta.out - self.first_meta
        entry.id, entry.id_end = record.id - self.first_meta, record.id_end - self.first_meta
        entry.exact = record.meta.exact
        if record.nurikabe:
            memcpy(out, record.rows.numbers, 4 * entry.height * entry.width)
            self.clue_bytes += 4 * entry.height * entry.width
        elif colours:
            self.clue_bytes += 8 * pack_colour(record, colours, <int64_t*>out)
        else:
            self.clue_bytes += 4 * pack_plain(record, <int32_t*>out)
        self.count += 1
        assert self.clue_bytes <= 3 * end


def gather(cells, starts, entries):
    """Return a grid for each entry, end to end: the cells from its start, or all -1 if that is negative."""
    cdef Py_ssize_t count = len(starts), i, area, total = 0, size = len(cells)
    cdef const Entry* entry = <const Entry*>readable(entries, count, sizeof(Entry))
    cdef const int64_t* start = <const int64_t*>readable(starts, count, 8)
    cdef const int8_t* source = <const int8_t*>readable(cells, size, 1)
    for i in range(count):
        total += entry[i].height * entry[i].width
    grids = np.empty(total, np.int8)
    cdef int8_t* out = <int8_t*>writable(grids, total, 1)
    with nogil:
        for i in range(count):
            area = entry[i].height * entry[i].width
            assert start[i] + area <= size or start[i] < 0
            if start[i] < 0:
                memset(out, -1, area)
            else:
                memcpy(out, source + start[i], area)
            out += area
    return grids
