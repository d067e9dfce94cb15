from tests.support.daemon import Daemon


def test_the_forms_and_the_api_have_the_same_ranges(tmp_path):
    with Daemon(tmp_path) as daemon:
        timings = daemon.api.get("/api/actions/timings").json()["fields"]
        assert len(timings) == 11
        for field in timings:
            low, high = field["min"], field["max"]
            statuses = [
                daemon.api.patch("/api/settings", json={field["name"]: value}).status_code
                for value in (low - 1, high + 1, low, high)
            ]
            assert statuses == [422, 422, 204, 204]
            assert (field["default"] - low) % field["step"] == 0, field["name"]

        forms = {kind["kind"]: kind["form"] for kind in daemon.api.get("/api/kinds").json()}
        names = [field["name"] for field in forms["hand-and-foot"]]
        assert names == ["rules", "teams", "team_names", "first"]
        refused = daemon.api.post("/api/forms/start", json={"kind": "quiz"})
        assert refused.json()["error"] == "Quiz is for 2 to 8 players."
