#!/usr/bin/env python3
"""Drives the report page in Chromium.

Usage: page_test.py PROGRAM [unittest options]. Exits with 77 if there is no browser.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SKIPPED = 77
SAMPLES = Path(__file__).resolve().parents[2] / "samples"
HOSTILE = "</script><img src=//127.0.0.1/x onerror=alert(1)>"

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    print("python3-selenium is not installed; the page tests are skipped")
    sys.exit(SKIPPED)


def start_browser() -> Any:
    options: Any = webdriver.ChromeOptions()
    for flag in ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                 "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    os.environ["no_proxy"] = "localhost,127.0.0.1"
    return webdriver.Chrome(service=Service(str(shutil.which("chromedriver"))), options=options)


class PageTest(unittest.TestCase):
    program: str
    folder: Path
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        ops = cls.folder / "ops"
        shutil.copytree(SAMPLES / "row_sum", ops / "math/row_sum")
        shutil.copytree(SAMPLES / "tile_matmul", ops / "cube/tile_matmul")
        (ops / "CODEOWNERS").write_text("/math/ @vectors\n")
        cls.ascdrift("reconcile", "--store", "../store", "--output", "../weekly")
        kernel = ops / "math/row_sum/op_kernel/row_sum.cpp"
        drifted = kernel.read_text().replace("CAST_RINT, 1);", f"CAST_FLOOR, 1);  // {HOSTILE}")
        kernel.write_text(drifted)
        cls.ascdrift("reconcile", "--store", "../store", "--output", "../weekly")
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def ascdrift(cls, *arguments: str) -> None:
        variables = {**os.environ, "ASCDRIFT_CACHE": str(cls.folder / "cache"), "LC_ALL": "C"}
        subprocess.run([cls.program, *arguments, "--fail-on", "never"], cwd=cls.folder / "ops",
                       env=variables, check=True)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        urls = {event["params"]["request"]["url"].split("#")[0] for event in events
                if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual(urls - {"data:,"}, {self.browser.current_url.split("#")[0]})

    def open(self, page: str = "weekly/index.html", width: int = 1280) -> None:
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get("about:blank")
        self.browser.get_log("performance")
        self.browser.get((self.folder / page).as_uri())

    def find(self, selector: str) -> Any:
        def lookup(browser: Any) -> Any:
            return browser.find_element("css selector", selector)
        return WebDriverWait(self.browser, 30, poll_frequency=0.05).until(lookup)

    def texts(self, selector: str) -> Any:
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)",
            selector)

    def listed(self) -> Any:
        return self.texts(".operators td a")

    def test_sorts_searches_and_filters(self) -> None:
        self.open()
        self.assertEqual(self.listed(), ["row_sum", "tile_matmul"])
        self.find("#sort-operator").click()
        self.assertEqual(self.listed(), ["tile_matmul", "row_sum"])
        self.find("#owner option[value='@vectors']").click()
        self.assertEqual(self.listed(), ["row_sum"])
        self.find("#search").send_keys("matmul")
        self.assertEqual(self.listed(), [])
        self.find("#owner option[value='cube']").click()
        self.assertEqual(self.listed(), ["tile_matmul"])
        self.find("button.tile.verdict1").click()
        self.assertEqual(self.listed(), ["row_sum"])

    def test_shows_the_trend_and_what_is_new(self) -> None:
        self.open()
        self.assertEqual(self.texts(".chart .total"), ["2", "2", "0", "1"])
        self.assertIn("CAST_FLOOR", self.find(".triple .card").text)

    def test_opens_an_operator_and_comes_back_to_the_filter(self) -> None:
        self.open()
        self.find("#search").send_keys("round-mode")
        self.find(".operators td a").click()
        self.assertEqual(self.find("h1").text, "row_sum")
        design, code = self.texts(".severity2 .marked")
        self.assertIn("CAST_RINT", design)
        self.assertIn(HOSTILE, code)
        self.assertEqual(self.texts("img"), [])
        self.assertEqual(len(self.texts("figure svg")), 2)
        self.browser.back()
        self.assertEqual(self.find("#search").get_attribute("value"), "round-mode")
        self.assertEqual(self.listed(), ["row_sum"])

    def test_one_run_opens_in_its_language_and_has_the_other(self) -> None:
        self.ascdrift("check", "--format", "html", "--lang", "zh", "--output", "../one.html")
        self.open("one.html")
        self.assertIn("部分一致", self.find(".operators").text)
        self.find("#language").click()
        self.assertIn("partly consistent", self.find(".operators").text)

    def test_fits_a_phone(self) -> None:
        overflow = "const e = document.documentElement; return e.scrollWidth - e.clientWidth"
        self.open(width=375)
        self.assertEqual(self.browser.execute_script(overflow), 0)
        self.find(".operators td a").click()
        self.find("h1")
        self.assertEqual(self.browser.execute_script(overflow), 0)

    def test_draws_1500_operators_in_steps(self) -> None:
        report = json.loads((self.folder / "weekly/report.json").read_text())
        model = report["operators"][1]
        report["operators"] = [{**model, "name": f"op{i:04}", "path": f"many/op{i:04}"}
                               for i in range(1500)]
        (self.folder / "many.json").write_text(json.dumps(report))
        self.ascdrift("reconcile", "--report", "../many.json", "--store", "../many",
                      "--output", "../many")
        self.open("many/index.html")
        self.assertEqual(len(self.listed()), 100)
        self.find("#operators .more").click()
        self.assertEqual(len(self.listed()), 200)
        self.find("#search").send_keys("op1499")
        self.assertEqual(self.listed(), ["op1499"])


if __name__ == "__main__":
    if not shutil.which("chromedriver"):
        print("chromium-driver is not installed; the page tests are skipped")
        sys.exit(SKIPPED)
    PageTest.program = os.path.abspath(sys.argv.pop(1))
    unittest.main()
