from tests.embed import vectors


def test_python_gives_every_reply():
    for vector in vectors.load():
        assert vectors.reply_of(vector["call"], vector["body"], vector["query"]) == vector["reply"], vector


def test_the_vectors_cover_every_verdict_and_level():
    replies = [(vector["call"], vector["reply"]) for vector in vectors.load()]
    assert {reply["status"] for call, reply in replies if call == "solve"} >= {"unique", "multiple", "none"}
    assert {reply["level"] for call, reply in replies if call == "grade"} == set(vectors.LEVELS)
    techniques = {
        step["technique"] for call, reply in replies if call == "explain" for step in reply["steps"]
    }
    assert techniques >= {"what_if", "given", "ambiguous", "no_solution"}
