"""Headless Chromium, and the few things that the page tests ask of it."""

import json
import os
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update",
         "--window-size=1280,900"]


class Browser:
    """One browser with one tab."""

    def __init__(self, program: str, driver: str) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = program
        # Chromium will not start as root with its sandbox on.
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        # Without the driver's path, Selenium would download one.
        self._driver = webdriver.Chrome(service=Service(driver), options=options)

    def close(self) -> None:
        self._driver.quit()

    def open(self, page: Path, fragment: str = "") -> None:
        """Each call needs a file other than the last one, or no page would load."""
        self.requests()
        self._driver.get(page.as_uri() + fragment)

    def console(self) -> list[dict[str, Any]]:
        """The messages and errors since the last call."""
        return self._driver.get_log("browser")

    def requests(self) -> list[str]:
        """The URLs asked for since the last call, or since the page was opened."""
        events = [json.loads(entry["message"])["message"] for entry in self._driver.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]

    def evaluate(self, expression: str) -> Any:
        return self._driver.execute_script(f"return {expression}")

    def each(self, selector: str, expression: str) -> list[Any]:
        """The expression's value for each `node` that the selector finds."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((node) => {expression})")

    def texts(self, selector: str) -> list[str]:
        return self.each(selector, "node.textContent")

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self._driver, duration=0).send_keys(*keys).perform()

    def click(self, selector: str, index: int = 0) -> None:
        node = self._driver.find_elements(By.CSS_SELECTOR, selector)[index]
        webdriver.ActionChains(self._driver, duration=0).click(node).perform()
