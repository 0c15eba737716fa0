import pytest
from support.serving import served

from hanoi_lesson.cli import main
from hanoi_lesson.teaching.pdf import browsers


@pytest.fixture(scope="module")  # no wider: while Playwright runs, nothing else can start an event loop
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not browsers():
        pytest.skip("no Chromium, Chrome or Edge on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browsers()[0])


@pytest.fixture
def page(browser):
    """A page with no network. A script error, or a request for anything that is not local, fails the test."""
    context, problems = browser.new_context(viewport={"width": 1280, "height": 720}, has_touch=True), []

    def is_outside(url):
        return not url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:"))

    context.route(is_outside, lambda route: (problems.append(route.request.url), route.abort()))
    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(error.message))
    yield page
    context.close()
    assert problems == []


@pytest.fixture
def show(page, tmp_path):
    def show(scene):
        scene.save(tmp_path / "scene.html")
        page.goto((tmp_path / "scene.html").as_uri())

    return show


@pytest.fixture
def serious_faults(page):
    """What axe-core finds seriously wrong with the page's accessibility."""
    from axe_playwright_python.sync_playwright import Axe

    def faults():
        found = Axe().run(page).response["violations"]
        return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]

    return faults


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address and the folder of the site. Its tests are one xdist group, so it is built once."""
    pytest.importorskip("jupyterlite_core")
    root = tmp_path_factory.mktemp("www")
    assert main(["site", str(root / "school/hanoi")]) == 0
    with served(root) as address:
        yield f"{address}/school/hanoi/", root / "school/hanoi"
