"""The catalogues of templates, from which all of the engine's sentences and a book's words come.

A catalogue is a JSON file with sections for each kind and for what is common. English is the model:
it says which templates there are and what values each has, and stands in for any that another leaves out.
"""

import json
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from reprlib import repr as short
from typing import Any

from fastgrid.core.decoding import read_text
from fastgrid.core.errors import InputError
from fastgrid.core.palette import Palette

Language = str | os.PathLike[str] | None
"""A code such as `en`, or the path of a catalogue. None is English."""

Template = str | list[str]
"""Text with {values}; or, to join any number of them, what goes between two and what goes before the last."""

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "words")
_MOST_CHARACTERS = 1 << 20

_VALUE = re.compile(r"\{(\w*)\}")
_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*")
_JOIN = "\x1f"  # as in `wording.pxd`


@dataclass(eq=False)
class Catalogue:
    """It is hashed by identity, for caches of what is compiled from it."""

    sections: dict[str, dict[str, Template]]

    def template(self, kind: str, name: str) -> Template | None:
        return self.sections[kind].get(name, self.sections["common"].get(name))

    def compiled(self, kind: str, name: str) -> bytes:
        """Return a template as `wording.pxd` reads it. It is empty for a name that is no template's."""
        template = self.template(kind, name) or ""
        if isinstance(template, list):
            return "".join(_JOIN + part for part in template).encode()
        values = values_of(_english().template(kind, name) or "")
        return _VALUE.sub(lambda found: chr(1 + values.index(found[1])), template).encode()

    def say(self, section: str, name: str, /, **values: object) -> str:
        """Fill a template that is used above the engine, such as a book's."""
        return _VALUE.sub(lambda found: str(values[found[1]]), str(self.sections[section][name]))

    def translated(self, kind: str, phrase: str) -> str:
        """Translate an English phrase that is a whole template, with no values. Any other is kept."""
        english = _english().sections["common"] | _english().sections[kind]
        return next((str(self.template(kind, name)) for name in english if english[name] == phrase), phrase)

    def all_of(self, phrases: list[str]) -> str:
        (between, before_last), (*most, last) = list(self.sections["common"]["all_of"]), phrases
        return between.join(most) + before_last + last if most else last

    def colour_names(self, palette: Palette) -> list[str]:
        """Return what sentences call each value. One with no name of its own goes by its character."""
        names, unnamed = [colour.name for colour in palette], str(self.sections["common"]["unnamed_colour"])
        return [
            str(self.sections["colours"].get(name, name))
            if name and name.isprintable() and names.count(name) == 1
            else unnamed.replace("{char}", char)
            for char, _, name in palette
        ]


def values_of(template: Template) -> list[str]:
    """Return the names of a template's values, in their order of first use."""
    return list(dict.fromkeys(_VALUE.findall(template))) if isinstance(template, str) else []


def languages() -> list[str]:
    """Return the codes of the catalogues that come with fastgrid."""
    return sorted(name.removesuffix(".json") for name in os.listdir(FOLDER))


def is_code(language: object) -> bool:
    """Whether it names a catalogue that comes with fastgrid, and not a file."""
    return isinstance(language, str) and _CODE.fullmatch(language) is not None


def catalogue_of(language: Language) -> Catalogue:
    if language is None or language == "en":
        return _english()
    if not isinstance(language, (str, os.PathLike)):
        raise InputError(f"the language must be a code or the path of a catalogue, not {short(language)}")
    if is_code(language):
        return _shipped(str(language))
    path = os.fspath(language)
    try:
        status = os.stat(path)
        return _translation(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"the catalogue cannot be read: {getattr(error, 'strerror', error)}", path) from None


@lru_cache
def _shipped(language: str) -> Catalogue:
    code = re.split("[-_]", language)[0].lower()  # a region, as in de-AT, makes no difference
    if code not in languages():
        known = ", ".join(languages())
        raise InputError(
            f"there is no catalogue for {language!r}: give one of {known}, or the path of your own"
        )
    return _translation(os.path.join(FOLDER, f"{code}.json"), None)


@lru_cache(1)
def _english() -> Catalogue:
    return Catalogue(_read(os.path.join(FOLDER, "en.json")))


@lru_cache(16)
def _translation(path: str, version: object) -> Catalogue:
    """`version` only tells the cache when the file has changed."""
    given, english = _read(path), _english().sections
    if not isinstance(given, dict) or not given:
        raise InputError(f"a catalogue is a JSON object with the sections {', '.join(english)}", path)
    for section, templates in given.items():
        if section not in english or not isinstance(templates, dict):
            raise InputError(f"{short(section)} must be an object, and one of {', '.join(english)}", path)
        for name, template in templates.items():
            if cause := _what_is_wrong(template, english[section].get(name)):
                raise InputError(f"the template {short(name)} of {section} {cause}", path)
    return Catalogue({section: english[section] | given.get(section, {}) for section in english})


def _what_is_wrong(template: Any, model: Template | None) -> str | None:
    if model is None:
        return "is not one that fastgrid has"
    parts = template if isinstance(template, list) else [template]
    if type(template) is not type(model) or not all(isinstance(part, str) for part in parts):
        return "must be text" if isinstance(model, str) else "must be a list of two texts"
    if isinstance(model, list) and len(parts) != 2:
        return "must be a list of two texts"
    if any(re.search("[\0-\x1f\ud800-\udfff]", part) for part in parts):
        return "holds a line break or another control character"
    for value in values_of(template):
        if value not in values_of(model):
            return f"has {{{value}}}, but its values are: {', '.join(values_of(model)) or 'none'}"
    return None


def _read(path: str) -> Any:
    content = read_text(
        path, _MOST_CHARACTERS, f"the catalogue is past the limit of {_MOST_CHARACTERS >> 20} MiB"
    )
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise InputError(f"the catalogue is not JSON: {error.msg}", path, error.lineno) from None
    except RecursionError:
        raise InputError("the catalogue is nested too deeply", path) from None
