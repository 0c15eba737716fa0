"""What a reader does with notebook 02's first trace and its drill, in JupyterLab or on the site."""


def answer_a_question(page):
    player = page.locator(".hanoi-asks .hanoi-player").first
    player.press("End")
    player.get_by_role("button", name="countdown(2)").click()
    player.get_by_role("status").get_by_text("That is the running call").wait_for()
    letter = player.get_by_role("button", name="countdown(1)").inner_text()[1]
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.cells.length")
    for key in "a", "b", "d", "d", letter:  # outside the player, these keys add and delete cells
        page.keyboard.press(key)
    player.locator(".hanoi-right").wait_for()
    assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == cells


def work_the_drill(page):
    box = page.get_by_label("Answer:")
    drill = page.locator(".jp-Cell", has=box)
    box.press_sequentially('"3')
    box.press("Enter")
    drill.get_by_text("Did you stop at the base case?").wait_for()
    drill.get_by_text("Step through this run").click()
    drill.get_by_label("Step forward").click()
    assert drill.locator(".hanoi-counter").inner_text().startswith("1 / ")
    box.fill("12")
    drill.get_by_role("button", name="Check").click()
    drill.get_by_text("Right.", exact=True).wait_for()
    assert drill.locator(".hanoi-verdict").count() == 1
    drill.get_by_role("button", name="Next").click()
    drill.locator(".hanoi-verdict").wait_for(state="detached")
    assert box.input_value() == ""
    page.wait_for_function("box => document.activeElement === box", arg=box.element_handle())
