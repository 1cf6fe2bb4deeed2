"""What a print-on-demand service asks of a paperback. The figures are Amazon KDP's; lengths are in points."""

from collections.abc import Iterator

from fastgrid.render.pages import INCH, Geometry

THINNEST_LINE, SMALLEST_TYPE, LARGE_TYPE = 0.75, 7.0, 16.0

PAGE_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH, "colour": 0.002252 * INCH}
"""What each page adds to the spine, by paper."""
BLEED, SPINE_MARGIN, PAGES_FOR_SPINE_TEXT = INCH / 8, INCH / 16, 80
BARCODE_TOP = (0.25 + 1.2) * INCH
"""How far above the foot of the back cover the printer's barcode reaches."""

_OUTSIDE_INCHES = 0.25
_INSIDE_INCHES = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}  # by the most pages
_INSIDE_INCHES_BEYOND = 0.875
_WIDTH_INCHES, _HEIGHT_INCHES = (4, 8.5), (6, 11.69)
_LEAST_PAGES = {"white": 24, "cream": 24, "colour": 72}
_MOST_PAGES = {"white": 828, "cream": 776, "colour": 600}
_A4 = 8.27, 11.69
_MOST_PAGES_BY_TRIM: dict[tuple[float, float], dict[str, int]] = {
    (8.5, 8.5): {"white": 590, "cream": 550},
    (8.5, 11): {"white": 590, "cream": 550},
    (8.25, 6): {"white": 800, "cream": 750},
    (8.25, 8.25): {"white": 800, "cream": 750},
    _A4: {"white": 780, "cream": 730},
}
_ROUNDING = 0.01


def inside_margin(pages: int) -> float:
    """The least margin at the binding of a book with so many pages."""
    return INCH * next(
        (inches for most, inches in _INSIDE_INCHES.items() if pages <= most), _INSIDE_INCHES_BEYOND
    )


def page_breaches(geometry: Geometry, pages: int, smallest_type: float) -> Iterator[str]:
    """Say which rules the pages break, and the option that would mend each."""
    if (inside := geometry.margin + geometry.gutter) + _ROUNDING < inside_margin(pages):
        yield (
            f"the inside margin is {inside / INCH:.3g} in, and {pages:,} pages need "
            f"{inside_margin(pages) / INCH:.3g} in; widen --gutter"
        )
    if geometry.margin + _ROUNDING < INCH * _OUTSIDE_INCHES:
        yield f"the margin is {geometry.margin / INCH:.3g} in, under {_OUTSIDE_INCHES} in; widen --margin"
    if smallest_type + _ROUNDING < SMALLEST_TYPE:
        yield (
            f"the smallest type is {smallest_type:.1f} pt, under {SMALLEST_TYPE:g} pt; "
            "raise --min-cell, with a larger page or fewer puzzles on each"
        )


def binding_breaches(geometry: Geometry, pages: int, paper: str) -> Iterator[str]:
    """Say which rules of trim size and page count a book breaks."""
    trim = width, height = round(geometry.width / INCH, 2), round(geometry.height / INCH, 2)
    (narrowest, widest), (shortest, tallest) = _WIDTH_INCHES, _HEIGHT_INCHES
    if not (narrowest <= width <= widest and shortest <= height <= tallest):
        yield (
            f"the trim size is {width:g}x{height:g} in, and must be {narrowest} to {widest} in wide and "
            f"{shortest} to {tallest} in tall; change --page"
        )
    if paper == "colour" and trim == _A4:
        yield "standard colour is not printed at the trim size A4; change --page"
    least, most = _LEAST_PAGES[paper], (_MOST_PAGES | _MOST_PAGES_BY_TRIM.get(trim, {}))[paper]
    if pages < least:
        yield f"it has {pages} pages, and {paper} paper needs at least {least}; add puzzles"
    if pages > most:
        yield f"it has {pages:,} pages, and {paper} paper takes at most {most} of this size; split the book"
