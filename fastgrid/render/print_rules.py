"""What a print-on-demand service asks of a book's pages. The figures are Amazon KDP's, in points."""

from fastgrid.render.pages import Paper

THINNEST_LINE, SMALLEST_TYPE = 0.75, 7.0

_OUTSIDE_INCHES = 0.25
_INSIDE_INCHES = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}  # by the most pages
_INSIDE_INCHES_BEYOND = 0.875
_ROUNDING = 0.01


def inside_margin(pages: int) -> float:
    """The least margin at the binding of a book with so many pages."""
    return 72 * next(
        (inches for most, inches in _INSIDE_INCHES.items() if pages <= most), _INSIDE_INCHES_BEYOND
    )


def breaches(paper: Paper, pages: int, smallest_type: float) -> list[str]:
    """Say which rules a book breaks, and the option that would mend each."""
    found = []
    if (inside := paper.margin + paper.gutter) + _ROUNDING < inside_margin(pages):
        found.append(
            f"the inside margin is {inside / 72:.3g} in, and {pages:,} pages need "
            f"{inside_margin(pages) / 72:.3g} in; widen --gutter"
        )
    if paper.margin + _ROUNDING < 72 * _OUTSIDE_INCHES:
        found.append(f"the margin is {paper.margin / 72:.3g} in, under {_OUTSIDE_INCHES} in; widen --margin")
    if smallest_type + _ROUNDING < SMALLEST_TYPE:
        found.append(
            f"the smallest type is {smallest_type:.1f} pt, under {SMALLEST_TYPE:g} pt; "
            "raise --min-cell, with a larger page or fewer puzzles on each"
        )
    return found
