"""What a picture shows, as a key that is the same for all its variants, sizes, titles and languages."""

import re
import unicodedata

_TONE = re.compile(r"-((medium-)?(light|dark)|medium)-skin-tone|-tone\d|-facing-(left|right)\b")
_WHO = "(?:man|woman|person|men|women|people)"
_VARIANTS = (
    (rf"^({_WHO})(-(red|curly|white|blonde?)-hair|-bald|-beard)$", r"\1"),
    (r"^(family|kiss|couple-with-heart)(-(man|woman|person|adult|boy|girl|child))+$", r"\1"),
    (rf"^(two-)?{_WHO}(-and-{_WHO})?-holding-hands$", "person-holding-hands"),
    (rf"^{_WHO}-(?=(in|with|on|[a-z]+ing)\b)", "person-"),  # a man running is a person running
    (rf"^{_WHO}-(?!(in|with|on|and|[a-z]+ing)\b)(?=[a-z]{{3}})", ""),  # a man elf is an elf
    (r"^mer(man|person)$", "mermaid"),
    (r"^pregnant-(man|person)$", "pregnant-woman"),
    (
        r"^(light-)?(red|orange|yellow|green|blue|purple|pink|brown|black|grey|white)-(?=(heart|book|apple)$)",
        "",
    ),
    (r"-(pointing|tilted)-(left|right|up|down)$", r"-\1"),
)


def subject_named(title: str) -> str:
    """Turn an English title into its subject: `Man elf: dark skin tone` and `Elf` are both `elf`."""
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFC", title).casefold())
    subject = without_tone("-".join(filter(None, re.split(r"[-_\s:,]+", plain))))
    for pattern, replacement in _VARIANTS:
        subject = re.sub(pattern, replacement, subject)
    return subject


def without_tone(name: str) -> str:
    """Take the skin tone and the direction out of a name such as `runner-dark-skin-tone-facing-right`."""
    return _TONE.sub("", name)
