import pytest
from playwright.sync_api import expect

from benchmarks.driving import chromium, serving
from tests.support import program

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    """Playwright holds this thread's event loop, so it must be gone before other tests run."""
    program("chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """One server for every test that needs none of its own."""
    program("chromium")
    with serving(ASSAY_HOME=str(tmp_path_factory.mktemp("home"))) as (url, _):
        yield url


@pytest.fixture
def page(browser):
    """A new visitor, whose test fails if a page shows an exception or asks an outside host."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(60_000)
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    tab = context.new_page()
    yield tab
    exceptions = tab.get_by_test_id("stException").count()
    context.close()
    assert exceptions == 0
    local = ("http://127.0.0.1:", "data:", "blob:")
    assert [url for url in requests if not url.startswith(local)] == []
