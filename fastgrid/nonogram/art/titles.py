"""The titles of the default art in other languages. They are model-translated."""

import json
import re
from functools import cache
from pathlib import Path


def titles_in(language: str | None) -> dict[str, str]:
    """Return each title by the English one. There are none for English, or for a user's own catalogue."""
    code = re.fullmatch(r"([a-z]+)([-_][a-z0-9]+)*", (language or "").lower())
    return translations().get(code[1], {}) if code else {}


@cache
def translations() -> dict[str, dict[str, str]]:
    table = json.loads(Path(__file__).with_name("titles.json").read_bytes())
    return {
        code: {english: others[at] for english, others in table["titles"].items()}
        for at, code in enumerate(table["languages"])
    }
