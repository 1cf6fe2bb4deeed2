"""Real replies agree with the OpenAPI document, and hold no key that it lacks."""

import io
import json

import pytest
from jsonschema import Draft202012Validator
from PIL import Image

from fastgrid.server.app import make_app
from fastgrid.server.limits import Limits
from fastgrid.server.schemas import ROUTES


def closed(schema):
    """Allow an object only the keys that it lists, if it lists any."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("properties") else {}
    return {key: closed(part) for key, part in schema.items()} | strict


DOCUMENT = closed(make_app(Limits()).openapi())


def post(client, path, body):
    reply = client.post(path, content=body if isinstance(body, (str, bytes)) else json.dumps(body))
    declared = DOCUMENT["paths"][path.partition("?")[0]]["post"]["responses"][str(reply.status_code)]
    schema = declared["content"]["application/json"]["schema"] | {"components": DOCUMENT["components"]}
    Draft202012Validator(schema).validate(reply.json())
    return reply


@pytest.mark.parametrize(
    "name", [name for name, route in ROUTES.items() if route.body not in (None, "image")]
)
def test_the_example_and_a_refusal(client, name):
    (media,) = DOCUMENT["paths"][f"/{name}"]["post"]["requestBody"]["content"].values()
    assert post(client, f"/{name}", media["example"]).status_code == 200
    assert post(client, f"/{name}?nonsense=1", media["example"]).status_code == 400


@pytest.mark.parametrize(
    "order", [{"kind": "nurikabe"}, {"kind": "nonogram"}, {"kind": "nonogram", "colours": 2}], ids=str
)
def test_generated_puzzles_on_every_route(client, order):
    order = order | {"width": 7, "seed": 1, "difficulty": "hard", "steps": True}
    (record,) = post(client, "/generate", order).json()["puzzles"]
    assert post(client, "/read", record).json()["puzzles"] == [record]
    wrong = record | {"state": ["#" * 7] * 2 + ["?" * 7] * 5}
    for name, route in ROUTES.items():
        if route.body == "record":
            assert [post(client, f"/{name}", body).status_code for body in (record, wrong)] == [200, 200]
            post(client, f"/{name}?timeout=0", record)


@pytest.mark.parametrize("query", ["", "&colours=2"])
def test_a_picture(client, query):
    Image.radial_gradient("L").save(image := io.BytesIO(), "png")
    assert "changed" in post(client, f"/picture?longest=8{query}", image.getvalue()).json()


def test_a_file_with_a_heading(client):
    text = 'title "T"\nby "A"\ncopyright "C"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n'
    assert post(client, "/read", text).json()["puzzles"][0]["title"] == "T"
