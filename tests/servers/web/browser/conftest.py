import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

import chromium
from codemem.servers.web.server import listen

SECONDS = 20


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=SECONDS * 1000)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def page(browser):
    """A tab. A script error in it, or something that its policy blocked, fails the test."""
    page = browser.new_page(viewport={"width": 1400, "height": 850}, reduced_motion="reduce")
    page.set_default_timeout(SECONDS * 1000)
    problems = []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda said: "Security Policy" in said.text and problems.append(said.text))
    yield page
    page.close()
    assert problems == []


@pytest.fixture
def address(app, keys):
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/?token={keys.token}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def visit(page, address):
    """Opens a view of the shop, such as `code/src/shop/cart.py`."""
    return lambda view: page.goto(f"{address}#/{view}")


@pytest.fixture
def click(page):
    return lambda name: page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def come_back(page):
    """Returns to the tab from another window, which has the page ask for everything again."""
    return lambda: page.evaluate("dispatchEvent(new Event('focus'))")
