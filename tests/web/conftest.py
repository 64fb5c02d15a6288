"""The real command on a free port of loopback, and Chromium to drive it."""

import os
import shutil
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from pokercalc.web.app import create_app
from pokercalc.web.jobs import Jobs


@pytest.fixture
def client():
    jobs = Jobs()
    yield create_app(jobs).test_client()
    jobs.cancel_all()


@pytest.fixture(scope="session")
def address():
    command = [sys.executable, "-m", "pokercalc", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[3]
        server.terminate()


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not os.environ.get("POKERCALC_REQUIRE_BROWSER"):
        pytest.importorskip("playwright")
        if program is None:
            pytest.skip("Chromium is not installed")
    assert program, "POKERCALC_REQUIRE_BROWSER is set, and Chromium is not installed"
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def page(browser, address):
    """Any script error, breach of the content security policy, or request to another server fails the test."""
    context, faults = browser.new_context(base_url=address), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: address in request.url or faults.append(request.url))
    page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def visit(page):
    return lambda name, fields=(): page.goto(f"/{name}?{urlencode(fields)}")
