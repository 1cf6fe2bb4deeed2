"""What the licence of some art asks for: its credit, and the user's consent to terms that bind a book."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# By a pattern in the licence's identifier:
_TERMS = {
    r"-NC\b|NON-?COMMERCIAL": "forbids commercial use",
    r"-ND\b|NO-?DERIV": "forbids adaptations, which puzzles are",
    r"-SA\b|SHARE-?ALIKE|GPL|GENERAL-PUBLIC|\b(MPL|EPL|EUPL|GFDL)\b": "requires that you share alike",
}
_IN_PROSE = re.compile(
    r"\b(?:CC|licenses)[-\s/]BY(?:[-\s](?:NC|ND|SA))+\b(?:[-\s/]\d\.\d)?"
    r"|\b[AL]?GPL(?:[-\s]?v?\d(?:\.\d)?)?\b|\bnon-?commercial\b|\bshare-?alike\b",
    re.IGNORECASE,
)

# These licences require that every copy carries their text.
_NOTICES = {
    "MIT": "Permission is hereby granted, free of charge, to any person obtaining a copy of this software "
    'and associated documentation files (the "Software"), to deal in the Software without restriction, '
    "including without limitation the rights to use, copy, modify, merge, publish, distribute, sublicense, "
    "and/or sell copies of the Software, and to permit persons to whom the Software is furnished to do so, "
    "subject to the following conditions: The above copyright notice and this permission notice shall be "
    'included in all copies or substantial portions of the Software. THE SOFTWARE IS PROVIDED "AS IS", '
    "WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF "
    "MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS "
    "OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF "
    "CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR "
    "OTHER DEALINGS IN THE SOFTWARE.",
    "ISC": "Permission to use, copy, modify, and/or distribute this software for any purpose with or without "
    "fee is hereby granted, provided that the above copyright notice and this permission notice appear in "
    'all copies. THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH REGARD TO '
    "THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS. IN NO EVENT SHALL THE "
    "AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT, INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER "
    "RESULTING FROM LOSS OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER "
    "TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF THIS SOFTWARE.",
}


class Licence(NamedTuple):
    """Any part may be empty."""

    title: str = ""
    spdx: str = ""
    url: str = ""
    of_logos: bool = False

    @property
    def name(self) -> str:
        """What `accept_licence` calls it, though the title will do too."""
        return self.spdx or _identifier(self.title) or "unstated"

    def credit(self, work: str, notice: str) -> str:
        """Return all that a copy must carry. `notice` is the copyright notice."""
        own, addresses = _identifier(self.name), [self.url]
        if commons := re.fullmatch(r"CC-(BY[A-Z-]*)-(\d\.\d)", own):
            addresses.insert(0, f"https://creativecommons.org/licenses/{commons[1].lower()}/{commons[2]}/")
        elif own == "APACHE-2.0":
            addresses.insert(0, "https://www.apache.org/licenses/LICENSE-2.0")
        where = ", ".join(dict.fromkeys(filter(None, addresses)))
        terms = (self.title or self.spdx or "licence not stated") + f" ({where})" * bool(where)
        return "\n".join(filter(None, (f"{work}, {terms}. {notice}".strip(), _NOTICES.get(own))))

    def objection(self, accepted: Sequence[str]) -> str | None:
        """Say what stands against a book of this art, unless the user has accepted its licence."""
        names = {_identifier(name) for name in (self.name, self.title)} - {""}
        if not names.isdisjoint(map(_identifier, accepted)):
            return None
        terms = [term for pattern, term in _TERMS.items() if any(re.search(pattern, name) for name in names)]
        causes = [f"its licence, {self.name}, {' and '.join(terms)}"] * bool(terms)
        causes += ["it is of logos, which are trademarks whatever the licence"] * self.of_logos
        remedy = f'add --accept-licence {self.name}, or accept_licence = "{self.name}" in a plan or in Python'
        return f"{', and '.join(causes)}; to use it all the same, {remedy}" if causes else None


def licence_in(credit: str) -> Licence:
    """Find a licence with binding terms in free text."""
    found = _IN_PROSE.search(credit)
    return Licence(_identifier(found[0]).replace("LICENSES", "CC") if found else "")


def _identifier(name: str) -> str:
    """Turn `cc by-sa 4.0` into `CC-BY-SA-4.0`."""
    return "-".join(re.findall(r"[\w.]+", name.upper()))
