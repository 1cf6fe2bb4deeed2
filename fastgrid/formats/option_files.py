"""The files that a generator reads when an option, such as `art`, names a path. No output may replace one."""

from pathlib import Path

_BESIDE_IMAGES = ("credit.txt", "icons.json", "info.json", "metadata.json")


def files_at(name: str) -> list[str]:
    """Return a file, or a folder's images, with the files that describe and credit them."""
    if not (path := Path(name)).is_dir():
        beside = _BESIDE_IMAGES if path.name == "icons.json" else ()
        return [name, *(str(path.with_name(other)) for other in beside)]
    from fastgrid.nonogram.picture.image import suffixes

    known = suffixes()
    return [
        str(file) for file in path.rglob("*") if file.suffix.lower() in known or file.name in _BESIDE_IMAGES
    ]
