"""A stream changes only with its generator's version. Release 0.1.0 made the packed style's digests."""

import hashlib

import pytest

import fastgrid as fg

# The width, height, count and options, and the digest.
STREAMS = [
    (6, 1, 5, {}, "ca2fe03dd1ed3a53"),
    (5, 5, 100, {}, "d255093189b50c1b"),
    (10, 10, 100, {}, "5a04f89302c589b9"),
    (18, 10, 20, {}, "2bb2db11ef964109"),
    (30, 30, 2, {}, "7d8ce10ca127ca0f"),
    (70, 4, 3, {}, "67257509e26f99b7"),
    (10, 10, 10, {"mean_island": 1}, "f10c535fa9c823b8"),
    (10, 10, 20, {"mean_island": 2.5}, "b8e65e969e308c5c"),
    (12, 12, 10, {"mean_island": 6}, "068d39a2f7786079"),
    (11, 9, 20, {"max_island": 3}, "7e45146c359f605e"),
    (15, 15, 10, {"max_island": 30}, "54041d54bc2edf63"),
    (7, 7, 20, {"symmetric": True}, "e4bf79c63a1fe82c"),
    (14, 10, 10, {"symmetric": True}, "656ec29effb9d27f"),
    (10, 10, 10, {"mean_island": 3, "max_island": 5, "symmetric": True}, "9d089a77bc863d26"),
]
NATURAL_STREAMS = [
    (5, 5, 30, {}, "53f6c31fddab07ba"),
    (10, 10, 30, {}, "4b0af157633efc0b"),
    (18, 10, 6, {}, "3aa3617861399d41"),
    (22, 20, 1, {}, "1314579397a52354"),
    (10, 10, 4, {"mean_island": 4}, "81fc52a3be50254f"),
    (9, 9, 6, {"symmetric": True}, "98cae97c6b245108"),
    (10, 10, 6, {"numbers": (2, 3, 4)}, "cae362b1939f2287"),
    (8, 8, 3, {"difficulty": "easy"}, "aecdeea6d6da7f55"),
    (8, 8, 3, {"difficulty": "medium"}, "e054399c3336f67b"),
    (8, 8, 3, {"difficulty": "hard"}, "7ff4ad071a367ad5"),
    (8, 8, 3, {"difficulty": "expert"}, "a8d9d4fa5d4d3ab0"),
    (8, 8, 2, {"guessing": True}, "d2e98476ab9ccfb7"),
]


def digest(width, height, count, options):
    hashed = hashlib.sha256()
    for puzzle in fg.generate("nurikabe", width, height, count, seed=2024, **options):
        hashed.update(repr((puzzle.clues.tolist(), puzzle.solution.tolist())).encode())
    return hashed.hexdigest()[:16]


@pytest.mark.parametrize(("width", "height", "count", "options", "expected"), STREAMS)
def test_an_ungraded_stream_is_that_of_the_first_release(width, height, count, options, expected):
    assert digest(width, height, count, options | {"style": "packed"}) == expected


@pytest.mark.parametrize(("width", "height", "count", "options", "expected"), NATURAL_STREAMS)
def test_a_natural_stream_is_that_of_its_version(width, height, count, options, expected):
    assert digest(width, height, count, options) == expected
