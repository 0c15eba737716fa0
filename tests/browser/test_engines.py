"""A player, the stepper, the lecture and the site, in Firefox and in WebKit, which is Safari's engine."""

import os
import shutil
from pathlib import Path

import pytest
from support.oracle import LESSON, define, shortest
from support.serving import IDLE, RUN
from support.slide_faults import FAULTS

from hanoi_lesson import animate, solve, step_through, trace

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("site")]
PATIENCE = 600  # seconds. On a busy machine, WebKit takes minutes to start the site's Python
HOME, END, PAGE_DOWN = "\ue011", "\ue010", "\ue00f"  # WebDriver's codes for these keys
# For each peg, the numbers that the page really shows above its name, from the bottom up.
BOARD = """
const shown = [...document.querySelectorAll(arguments[0] + " svg text")].filter(text => {
  return getComputedStyle(text).visibility === "visible" && text.getBoundingClientRect().width;
}).map(text => ({ text: text.textContent, box: text.getBoundingClientRect() }));
const middle = ({ box }) => box.left + box.width / 2;
return ["A", "B", "C"].map(name => {
  const peg = shown.find(({ text }) => text === name);
  const disks = shown.filter(s => /^\\d$/.test(s.text) && Math.abs(middle(s) - middle(peg)) < 3 && s.box.y < peg.box.y);
  return disks.sort((a, b) => b.box.y - a.box.y).map(({ text }) => +text);
});"""


def needed(path, what):
    return str(path) if path else pytest.skip(f"no {what}")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    animate(solve(3)).save(folder / "player.html")
    step_through(trace(define(LESSON), 3, *"ABC")).save(folder / "stepper.html")
    factorial = define("def f(n):\n    if n == 1:\n        return 1\n    return n * f(n - 1)", "f")
    step_through(trace(factorial, 3), ask=True).save(folder / "asking.html")
    return folder


def firefox(webdriver, address):
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    host = address.split("/")[2]  # the file server refuses whatever is meant for another host
    options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": host, "sslProxy": host})
    return webdriver.Firefox(options, webdriver.FirefoxService(needed(shutil.which("geckodriver"), "geckodriver")))


def webkit(webdriver, address):
    needed(os.environ.get("DISPLAY"), "display for WebKit: use xvfb-run")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = needed(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None), "WebKitGTK")
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(needed(shutil.which("WebKitWebDriver"), "WebKitWebDriver"))
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, site):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param(pytest.importorskip("selenium.webdriver"), site[0]) as driver:
            driver.set_window_size(1280, 860)
            driver.set_script_timeout(PATIENCE)
            yield driver


def until(driver, script, *arguments, gives=True):
    from selenium.webdriver.support.ui import WebDriverWait

    WebDriverWait(driver, PATIENCE, 0.1).until(lambda _: driver.execute_script(script, *arguments) == gives, script)


def find(driver, selector):
    return driver.find_element("css selector", selector)


def press(driver, key):
    from selenium.webdriver import ActionChains

    ActionChains(driver).send_keys(key).perform()


def boards():
    pegs = {"A": [3, 2, 1], "B": [], "C": []}
    for _, source, target in shortest(3):
        pegs[target].append(pegs[source].pop())
        yield [[*disks] for disks in pegs.values()]


def test_a_player_shows_each_position_and_plays_by_itself(driver, pages):
    driver.get((pages / "player.html").as_uri())
    for board in boards():
        find(driver, "[aria-label='Step forward']").click()
        until(driver, BOARD, "body", gives=board)
    press(driver, HOME)
    until(driver, BOARD, "body", gives=[[3, 2, 1], [], []])
    find(driver, "button[title^=Play]").click()
    until(driver, BOARD, "body", gives=[[], [], [3, 2, 1]])


def test_the_stepper_goes_from_move_to_move(driver, pages):
    driver.get((pages / "stepper.html").as_uri())
    find(driver, "[aria-label='Step forward']").click()
    for (_, source, target), board in zip(shortest(3), boards()):
        press(driver, "m")
        until(driver, BOARD, "body", gives=board)
        assert f"from {source} to {target}" in find(driver, ".hanoi-caption").text


def test_the_stepper_that_asks_counts_the_first_tries(driver, pages):
    def choose(text):
        buttons = driver.find_elements("css selector", "[aria-label=Choices] button")
        next(button for button in buttons if button.text.endswith(f") {text}")).click()

    driver.get((pages / "asking.html").as_uri())
    for tries in ["f(3)", "f(2)"], ["f(1)"], ["1"], ["2"], ["6"]:
        find(driver, ".hanoi-player").send_keys(END)
        for text in tries:
            choose(text)
    find(driver, ".hanoi-player").send_keys(END)
    assert "Right at the first try: 4 of 5." in find(driver, "body").text


def test_every_slide_of_the_lecture_fits_and_its_game_can_be_won(driver, site):
    driver.get((site[1] / "lecture.html").as_uri())
    until(driver, "return Boolean(document.querySelector('.reveal.ready'))")
    faults, seen, wins = set(), set(), 0
    for _ in range(driver.execute_script("return document.querySelectorAll('section, .fragment').length")):
        press(driver, PAGE_DOWN)
        faults.update(driver.execute_script(f"return ({FAULTS})()"))
        index = driver.execute_script("return Reveal.getIndices().h")
        if index not in seen and driver.find_elements("css selector", ".present .game"):
            press(driver, "".join(str("ABC".index(peg) + 1) for _, *pegs in shortest(3) for peg in pegs))
            wins += "Solved" in find(driver, ".present .game").text
        seen.add(index)
    assert faults == set() and wins == 1
    assert seen | {0} == set(range(driver.execute_script("return Reveal.getTotalSlides()")))


def test_the_sites_first_exercise_wrongly_and_then_rightly(driver, site):
    def run(text, source=None):
        return driver.execute_async_script(f"({RUN})(arguments[0]).then(arguments[1])", [text, source])

    driver.get(site[0])
    find(driver, "li a").click()
    until(driver, f"return ({IDLE})()")
    run("from hanoi_lesson import")
    run("three_disks =", "three_disks = [('A', 'C'), ('A', 'C')]")
    assert "Disk 2 cannot go on disk 1" in run("check_exercise")
    run("three_disks =", f"three_disks = {[move[1:] for move in shortest(3)]}")
    assert run("check_exercise").startswith("Right")
    run(None, f"from hanoi_lesson import *\nmove = print\n{LESSON}")
    assert run(None, "check(hanoi)").startswith("Right")
    assert "never ends" in run(None, "def down(n):\n    return down(n - 1)\ncheck_examples(down, [((1,), 0)])")
    assert run(None, "print(6 * 7)").strip() == "42"  # the deep stack has not ended Python
