"""Headers that a browser would send, sent to a server of the test's own."""

import httpx
import pytest

from tests.server.conftest import serving

PUZZLE = {"rows": [[1]], "columns": [[1]]}


def test_only_named_origins_are_allowed(client):
    game, allowed = "http://localhost:3000", "access-control-allow-origin"
    assert allowed not in client.get("/health", headers={"Origin": game}).headers
    with serving("--allow-origin", f"{game}/") as url, httpx.Client(base_url=url, trust_env=False) as other:
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        assert other.options("/solve", headers=asking | {"Origin": game}).headers[allowed] == game
        assert other.post("/solve", content="bad", headers={"Origin": game}).headers[allowed] == game
        assert allowed not in other.get("/health", headers={"Origin": "http://localhost:4000"}).headers


@pytest.mark.parametrize("origin", ["localhost:3000", "http://localhost/game"])
def test_what_is_no_origin(cli, origin):
    assert "an origin is" in cli("serve", "--allow-origin", origin).stderr


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1", ""])
def test_a_post_from_another_origin_is_refused(client, address, origin):
    for route in ("/solve", "/page/write/json"):
        reply = client.post(route, json=PUZZLE, headers={"Origin": origin})
        assert (reply.status_code, "--allow-origin" in reply.json()["error"]) == (403, True)
        assert client.post(route, json=PUZZLE, headers={"Origin": address.rstrip("/")}).status_code == 200


def test_on_loopback_only_its_own_names_are_served(client):
    for host in ("localhost", "LOCALHOST:9000", "127.0.0.1:80", "[::1]:8000", "game.localhost"):
        assert client.get("/", headers={"Host": host}).status_code == 200
    for host in ("other.example", "localhost.example", "127.0.0.1.example:8000", "notlocalhost", "[", ":1"):
        headers = {"Host": host, "Origin": f"http://{host}"}
        for reply in (client.get("/", headers=headers), client.post("/solve", json=PUZZLE, headers=headers)):
            assert (reply.status_code, "behind a proxy" in reply.json()["error"]) == (403, True)


@pytest.mark.parametrize(("allowed", "other"), [("https://Game.example/", 403), ("*", 200)])
def test_behind_a_proxy(allowed, other):
    with serving("--allow-origin", allowed) as url, httpx.Client(base_url=url, trust_env=False) as client:
        for name, status in (("game.example", 200), ("other.example", other)):
            for host in ({}, {"Host": name}, {"Host": f"{name}:443"}):  # a proxy may pass it on or not
                reply = client.post("/solve", json=PUZZLE, headers=host | {"Origin": f"https://{name}"})
                assert reply.status_code == status
