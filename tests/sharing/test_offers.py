import json
import time
from urllib.request import urlopen

from assay import Experiment, evaluate, load_sample
from benchmarks.driving import serving
from benchmarks.protocol import tab


def offered(page):
    return page.run().feed["ahead"]["address"]


def fetch(url):
    for _ in range(300):
        with urlopen(url) as response:
            assert "no-store" in response.headers["Cache-Control"]
            if (answer := json.load(response)) != {"result": None}:
                return answer
        time.sleep(0.1)
    raise TimeoutError


def test_an_offer_is_served_under_the_base_path_until_the_tab_makes_another(tmp_path):
    prefixed = {"ASSAY_HOME": str(tmp_path), "STREAMLIT_SERVER_BASE_URL_PATH": "lab"}
    with serving(**prefixed) as (address, _), tab(f"{address}/?data=iris", base="/lab") as page:
        first = offered(page)
        assert first.startswith("/lab/ahead/")
        accuracy = fetch(f"{address}{first}0")["result"]["scores"][0]["value"]
        assert accuracy == evaluate(load_sample("iris"), Experiment("knn", {"k": 4})).accuracy.value
        offered(page)
        for path in (f"{first}0", f"{offered(page)}999", "/lab/ahead/unknown/0"):
            assert fetch(address + path) == {"over": True}
