import io
import shutil
import subprocess
import sys
from unicodedata import normalize

import nbformat
import pytest
from cases import own_slides
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from pypdf import PdfReader
from support.oracle import shortest
from support.slide_faults import FAULTS

from hanoi_lesson import draw_three_steps
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("decks")]
DECKS = [path.stem for path in notebooks_in(MASTER)]
LECTURES = ["lecture", "zh/lecture"]
# The width that an image is drawn at, which may be less than that of its element.
DRAWN_WIDTH = """image => {
  const box = image.getBoundingClientRect();
  return Math.min(box.width, box.height * image.naturalWidth / image.naturalHeight) / Reveal.getScale();
}"""


def slides(*words):
    command = [sys.executable, "-c", "from hanoi_lesson.cli import main; exit(main())", "slides", *map(str, words)]
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def decks(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    slides("-o", folder)
    slides("-o", folder, "--lecture")
    slides("-o", folder / "zh", "--lang", "zh")
    slides("-o", folder / "zh", "--lang", "zh", "--lecture")
    return folder


@pytest.fixture
def visit(page, decks, tmp_path):
    def visit(name, heading=None):
        page.goto(shutil.copyfile(decks / f"{name}.html", tmp_path / "alone.html").as_uri())
        page.wait_for_selector(".reveal.ready")
        if heading:
            page.evaluate(
                "h => Reveal.slide(Reveal.getSlides().findIndex(s => s.textContent.trim().startsWith(h)))", heading
            )

    return visit


def step(page):
    return int(page.locator(".present [aria-label=Position]").input_value())


def each_slide(page):
    """Opens each slide as the class first sees it, and gives its heading."""
    for index in range(page.locator("section").count()):
        page.evaluate("index => Reveal.slide(index, 0, -1)", index)
        yield page.inner_text(".present :is(h1, h2)")


@pytest.mark.parametrize(
    "name, size",
    [("lecture", (1280, 720)), *((name, (1024, 768)) for name in [*DECKS, "lecture", "zh/lecture"])],
    ids=str,
)
def test_every_slide_and_fragment_by_clicker(page, visit, name, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    requests, faults, seen = [], set(), set()
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: faults.add(message.text))
    visit(name)
    while (place := tuple(page.evaluate("Object.values(Reveal.getIndices())"))) not in seen:
        seen.add(place)
        faults.update(page.evaluate(FAULTS))
        page.keyboard.press("PageDown")
    assert faults == set() and len([url for url in requests if not url.startswith("data:")]) == 1
    assert len({place[0] for place in seen}) == page.locator("section").count() > 5
    assert page.locator("section.continued").all_inner_texts() == []
    assert page.locator(".fragment:not(.visible)").count() == 0


@pytest.mark.parametrize("name", DECKS)
def test_every_chinese_slide_fits(page, visit, name):
    page.set_viewport_size({"width": 1024, "height": 768})
    visit(f"zh/{name}")
    for index in range(page.locator("section").count()):
        page.evaluate("index => Reveal.slide(index)", index)
        assert page.evaluate(FAULTS) == []
    assert page.locator("section.continued").all_inner_texts() == []


@pytest.mark.parametrize("name", LECTURES)
def test_every_heading_has_one_size_and_one_place_and_is_larger_than_the_text(page, visit, name):
    visit(name)
    looks = set()
    for _ in each_slide(page):
        for heading in page.locator(".present h2").all():
            size, text_size = heading.evaluate(
                "h => [h, h.parentElement].map(e => parseFloat(getComputedStyle(e).fontSize))"
            )
            looks.add((size, *heading.bounding_box().values()))
            assert size > text_size
    assert len(looks) == 1


@pytest.mark.parametrize("name", LECTURES)
def test_no_slide_opens_with_its_middle_blank(page, visit, name):
    visit(name)
    for heading in each_slide(page):
        shot = Image.open(io.BytesIO(page.locator(".present .sheet").screenshot())).convert("L")
        middle = shot.crop((0, shot.height * 2 // 5, shot.width, shot.height * 4 // 5))
        assert middle.getextrema()[0] < 128, heading


@pytest.mark.parametrize("heading", [None, "The temple"])
def test_the_title_and_the_legend_have_a_picture(page, visit, heading):
    visit("lecture", heading)
    assert page.locator(".present img").evaluate(DRAWN_WIDTH) >= 560


def test_the_priests_count_is_larger_than_a_heading_and_on_one_line(page, visit):
    visit("lecture", "The priests")
    count = page.locator(".present").get_by_text("18,446,744")
    size = count.evaluate("line => parseFloat(getComputedStyle(line).fontSize)")
    assert size >= 48 and count.bounding_box()["height"] < 2 * size


def test_the_three_steps_can_be_read_from_the_back(page, tmp_path):
    figure = draw_three_steps(4)
    picture = new_code_cell(outputs=[new_output("display_data", figure._repr_mimebundle_())])
    nbformat.write(new_notebook(cells=[new_markdown_cell("## Steps"), picture]), tmp_path / "steps.ipynb")
    slides(tmp_path, "-o", tmp_path)
    page.goto(f"{(tmp_path / 'steps.html').as_uri()}#/1")
    scale = page.locator(".ready .present img").evaluate(DRAWN_WIDTH) / (72 * figure.get_figwidth())
    sizes = {text.get_text(): text.get_fontsize() * scale for text in figure.axes[0].texts}
    assert sizes["the tower of 3 goes from A to B"] >= 26 and min(sizes.values()) >= 22


@pytest.mark.parametrize("name", LECTURES)
def test_no_animation_shifts_from_step_to_step(page, visit, name):
    visit(name)
    places = """scene => Array.from({ length: scene.player.last + 1 }, (_, step) => {
      scene.player.go(step, false);
      return JSON.stringify([...scene.querySelectorAll("svg, .hanoi-bar")].map(part => part.getBoundingClientRect()));
    })"""
    for heading in each_slide(page):
        for scene in page.locator(".present .hanoi-live").all():
            assert len(set(scene.evaluate(places))) == 1, heading


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1024, 768)], ids=str)
def test_by_touch_two_buttons_go_on_and_back_and_cover_nothing(page, visit, size):
    page.set_viewport_size(dict(zip(("width", "height"), size)))
    visit("lecture", "All together")
    back, on = (page.get_by_role("button", name=name) for name in ("Go back one step", "Next answer"))
    for button, expected in (on, 1), (on, 2), (back, 1):
        button.tap()
        assert step(page) == expected
    sheet = page.locator(".present .sheet").bounding_box()
    for box in back.bounding_box(), on.bounding_box():
        is_below = box["y"] >= sheet["y"] + sheet["height"]
        is_beside = box["x"] + box["width"] <= sheet["x"] or box["x"] >= sheet["x"] + sheet["width"]
        assert (is_below or is_beside) and min(box["width"], box["height"]) >= 44


def test_with_a_mouse_the_slide_fills_the_screen_and_has_no_buttons(browser, decks):
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto((decks / "lecture.html").as_uri())
        assert page.locator(".ready .present .sheet").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
        assert page.get_by_role("button").count() == 0


def test_an_answer_waits_for_a_key_press(page, visit):
    visit("lecture", "Start with the hardest disk")
    assert page.locator(".present .choices").is_visible() and not page.locator(".present .answer").is_visible()
    page.keyboard.press("Space")
    page.locator(".present .answer").wait_for()


@pytest.mark.parametrize(
    "keys, shown", [("ArrowDown PageUp", 0), ("ArrowDown ArrowDown ArrowUp PageUp", 0), ("PageDown PageDown PageUp", 1)]
)
def test_going_back_shows_an_answer_only_if_it_was_shown_before(page, visit, keys, shown):
    visit("lecture", "Start with the hardest disk")
    for key in keys.split():
        page.keyboard.press(key)
    assert page.inner_text(".present h2") == "Start with the hardest disk"
    assert page.locator(".present .answer:visible").count() == shown


@pytest.mark.parametrize("heading", ["Follow the calls", "Follow the answers", "Two disks", "All together"])
def test_the_lectures_steppers_can_be_read_from_the_back(page, visit, heading):
    page.set_viewport_size({"width": 1024, "height": 768})
    visit("lecture", heading)
    sizes = page.locator(".present svg text").evaluate_all(
        "all => all.filter(t => t.textContent !== '►').map(t => parseFloat(t.style.fontSize) * t.getScreenCTM().a)"
    )
    assert min(sizes) >= 18


def test_the_keyboard_drives_the_stepper_and_then_leaves_it(page, visit):
    visit("lecture", "All together")
    for key, expected in [
        ("PageDown", 1),
        ("ArrowRight", 2),
        ("PageUp", 1),
        ("m", 8),
        ("PageDown", 9),
        ("o", 16),
        ("PageUp", 15),
    ]:
        page.keyboard.press(key)
        assert step(page) == expected, key
    page.locator(".present").get_by_label("Move forward").click()
    moved = step(page)
    page.keyboard.press("PageDown")
    assert step(page) == moved + 1
    page.keyboard.press("ArrowDown")
    assert page.inner_text(".present h2") == "Count the tree"


def test_one_press_plays_a_long_animation(page, visit):
    visit("03_three_steps", "The same function, for five")
    page.keyboard.press("PageDown")
    page.wait_for_function("document.querySelector('.present [aria-label=Position]').value > 1")
    page.keyboard.press("PageDown")
    assert "for five" not in page.inner_text(".present h2")


def test_the_speaker_view_works_from_disk_and_drives_the_deck(page, visit):
    visit("lecture", "Inside the block")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    speaker.get_by_text("Press through the seven steps.").first.wait_for(state="attached")
    assert "Minute" in speaker.inner_text(".speaker-controls-notes")
    speaker.frame_locator("#current-slide iframe").locator(".present .hanoi-player").wait_for()
    speaker.keyboard.press("PageDown")
    page.wait_for_function("document.querySelector('.present [aria-label=Position]').value == 1")


@pytest.mark.parametrize("heading", [None, "All together", "The whole solution", "Write one", "The priests"])
def test_the_deck_is_accessible(visit, serious_faults, heading):
    visit("lecture", heading)
    assert serious_faults() == []


def test_the_pdf_has_a_page_a_slide_with_answers_and_stills(page, visit, decks):
    slides("-o", decks, "--lecture", "--pdf")
    visit("lecture")
    pages = PdfReader(decks / "lecture.pdf").pages
    texts = [" ".join(sheet.extract_text().split()) for sheet in pages]
    assert len(pages) == page.locator("section").count()
    for number, text in enumerate(texts, 1):
        assert f"{number}/{len(pages)}" in text.replace(" ", "")
    assert any("They cannot be on top of disk 4" in text for text in texts) and not any(
        "Step ›" in text for text in texts
    )
    assert next(sheet for sheet, text in zip(pages, texts) if "All together" in text).images


def test_ctrl_p_from_the_middle_of_a_class_prints_every_slide(page, visit):
    visit("lecture", "All together")
    page.keyboard.press("PageDown")
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    headings = page.locator("section :is(h1, h2)").all_text_contents()
    assert len(pages) == len(headings)
    for heading, sheet in zip(headings, pages):
        assert "".join(heading.split()) in normalize("NFKC", "".join(sheet.extract_text().split()))


def test_an_instructors_own_slides_stay_whole_and_readable(page, browser, tmp_path):
    slides(own_slides.write(tmp_path), "-o", tmp_path, "--pdf")
    page.goto((tmp_path / "own.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    widths = []
    assert "Predict: which?" in page.text_content("section.continued:has(.choices)")
    for index in range(page.locator("section").count()):
        page.evaluate("index => Reveal.slide(index)", index)
        assert page.evaluate(FAULTS) == []
        widths += [image.evaluate(DRAWN_WIDTH) for image in page.locator(".present .cell img").all()]
        if page.inner_text(".present :is(h1, h2)") == "Formulas":
            signs = [sign.bounding_box()["x"] for sign in page.locator(".present mo", has_text="=").all()]
            assert signs[::2] == pytest.approx(signs[1::2], abs=1) and len(signs) == 6
            assert page.locator("menclose").evaluate("box => parseFloat(getComputedStyle(box).borderTopWidth)") >= 1
            assert "&" not in page.inner_text(".present") and "n<k" in page.inner_text(".present")
    narrow, low, *others = sorted(map(round, widths))
    assert len(widths) == own_slides.PICTURES and (narrow, low) == (300, 320) and min(others) >= 560
    assert page.locator("section", has_text="Above.").count() == page.locator("h2:text-is('Low')").count() == 1
    assert page.locator("section:has(math):has(.picture)").count() == 1
    text = page.text_content(".slides")
    assert [text.count(words) for words in ("item", "Some words.", "# a comment", "x = 1")] == [30, 150, 28, 40]
    assert "My plot" not in text
    assert sum(len(sheet.images) for sheet in PdfReader(tmp_path / "own.pdf").pages) == own_slides.PICTURES


def test_the_class_plays_the_puzzle_on_its_slide(page, visit):
    visit("lecture", "Three disks")
    for peg in "ACAC":
        page.get_by_label(f"Peg {peg}", exact=True).click()
    assert page.inner_text(".present [role=status]") == "Moves: 1. Disk 2 cannot go on disk 1, which is smaller."
    page.get_by_text("Undo", exact=True).click()
    for _, source, target in shortest(3):
        page.keyboard.type(f"{'ABC'.index(source) + 1}{'ABC'.index(target) + 1}")
    assert page.inner_text(".present [role=status]") == "Moves: 7. Solved, in the fewest moves possible."
    page.wait_for_function("!document.getAnimations().length")
    peg = page.get_by_label("Peg C", exact=True).bounding_box()
    boxes = [page.locator(f".game [data-part=disk{disk}]").first.bounding_box() for disk in (1, 2, 3)]
    assert all(peg["x"] < box["x"] + box["width"] / 2 < peg["x"] + peg["width"] for box in boxes)
    assert boxes[0]["y"] < boxes[1]["y"] < boxes[2]["y"]
    page.keyboard.press("PageDown")
    assert page.inner_text(".present h2") == "Two questions"


def test_the_speaker_view_and_the_class_play_one_game(page, visit):
    visit("lecture", "Three disks")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    preview = opened.value.frame_locator("#current-slide iframe").locator(".ready .present .game")
    preview.wait_for()
    page.keyboard.type("13")
    preview.get_by_text("Moves: 1. Disk 1 went from A to C.").wait_for()
    opened.value.keyboard.type("12")
    for view in page, preview:
        view.get_by_text("Moves: 2. Disk 2 went from A to B.").wait_for()


def test_page_down_goes_on_after_a_click_on_the_slider(page, visit):
    visit("lecture", "All together")
    page.locator(".present [aria-label=Position]").click()
    page.wait_for_function("document.activeElement === document.body")
    middle = step(page)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert step(page) == middle + 2 > 5


@pytest.mark.parametrize("keys", [["ArrowRight", "ArrowLeft"], ["ArrowLeft"], ["ArrowRight"]], ids=str)
def test_the_overview_gives_no_answer_away(page, visit, keys):
    visit("lecture", "Start with the hardest disk")
    for key in "Escape", *keys:
        page.keyboard.press(key)
        assert page.locator(".answer:visible").count() == 0
    page.keyboard.press("Escape")
    page.wait_for_function("!Reveal.isOverview() && !document.querySelector('.leaving-overview')")
    assert page.locator(".present .fragment.visible").count() == 0


@pytest.mark.parametrize(
    "name, heading", [("03_three_steps", "The same function, for five"), ("lecture", "All together")]
)
def test_k_in_the_speaker_view_plays_and_pauses_for_the_class(page, visit, name, heading):
    visit(name, heading)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.frame_locator("#current-slide iframe").locator(".ready .present .hanoi-player").wait_for()
    opened.value.keyboard.press("k")
    page.wait_for_function("document.querySelector('.present [aria-label=Position]').value > 1")
    opened.value.keyboard.press("k")
    page.locator(".present").get_by_text("Play", exact=True).wait_for()
    paused = step(page)
    page.wait_for_timeout(2000)
    assert step(page) == paused < 10


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (1920, 1080), (800, 450)])
@pytest.mark.parametrize("heading, last", [("All together", "select"), ("Three disks", ".buttons > :last-child")])
def test_the_slide_number_is_clear_of_the_controls(page, visit, size, heading, last):
    page.set_viewport_size(dict(zip(("width", "height"), size)))
    visit("lecture", heading)
    control, number = (page.locator(part).bounding_box() for part in (f".present {last}", ".slide-number"))
    assert control["x"] + control["width"] <= number["x"]


@pytest.mark.parametrize("name", ["lecture", "zh/lecture"])
def test_the_help_gives_each_key_one_meaning(page, visit, name):
    visit(name)
    page.keyboard.press("Shift+Slash")
    rows = page.locator(".r-overlay-help tr:has(td)")
    rows.first.wait_for()
    keys = [key.strip() for text in rows.locator("td:first-child").all_text_contents() for key in text.split(",")]
    assert len(keys) == len({*keys}) and {*"KOM↑↓S"} <= {*keys}
    assert all(text.isascii() == (name == "lecture") for text in rows.locator("td:last-child").all_text_contents())
