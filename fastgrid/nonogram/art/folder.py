"""A folder of the user's own images and SVGs. Files' names are the titles, and subfolders the themes."""

import os
from hashlib import file_digest, sha256
from pathlib import Path

from fastgrid.core.deadline import Deadline
from fastgrid.core.decoding import read_text
from fastgrid.core.errors import InputError
from fastgrid.nonogram.art.licences import licence_in
from fastgrid.nonogram.art.sets import Drawing, theme_of, title_of
from fastgrid.nonogram.picture.image import suffixes

_CREDIT_FILE, _LONGEST_CREDIT = "credit.txt", 20_000


class FolderArt:
    may_have_colour = True

    def __init__(self, path: str) -> None:
        self._folder, digest = Path(path).absolute(), sha256()
        try:
            files = _images_below(Path(path))
            for file in files:
                with open(Path(path, file), "rb") as opened:
                    digest.update(os.fsencode(file.as_posix()) + file_digest(opened, "sha256").digest())
            self.credit = _credit_in(self._folder)
        except OSError as error:
            raise InputError(f"cannot be opened: {error.strerror}", str(error.filename or path)) from None
        if not files:
            raise InputError("the folder holds no images", path)
        self.licence = licence_in(self.credit)
        self.version = f"folder-{digest.hexdigest()[:12]}"
        self.drawings = [
            Drawing(file.as_posix(), title_of(file.stem), tuple(map(theme_of, file.parts[:-1])))
            for file in files
        ]

    def draw(self, drawing: Drawing, pixels: int, deadline: Deadline) -> str:
        return str(self._folder / drawing.name)


def _images_below(folder: Path) -> list[Path]:
    known = suffixes()
    found = (file.relative_to(folder) for file in folder.rglob("*") if file.suffix.lower() in known)
    shown = (file for file in found if not any(part.startswith(".") for part in file.parts))
    return sorted((file for file in shown if (folder / file).is_file()), key=Path.as_posix)


def _credit_in(folder: Path) -> str:
    if not (folder / _CREDIT_FILE).is_file():
        return f"From the folder {title_of(folder.resolve().name)}"
    refusal = f"it is past the limit of {_LONGEST_CREDIT:,} characters"
    return " ".join(read_text(str(folder / _CREDIT_FILE), _LONGEST_CREDIT, refusal).split())
