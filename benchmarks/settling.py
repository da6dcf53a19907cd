"""Time how long a chapter takes to settle, beside the first released build.

A page has settled when it has loaded, its maths is typeset, its fonts are in, a frame is painted,
and its last task of over 50 ms has ended. Each visit is from disk, with an empty cache.
The last column is when the blocks off the screen have been laid out too, a few in each frame.
A slow device leaves them until the reader comes near.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from scripts.browser import launch

_ROOT = Path(__file__).parents[1]
_RELEASED = "1766176"
_CHAPTERS = ["02_cdf_link", "06_gradient_descent", "08_uncertainty", "11_checking_and_deciding"]


def _build_released() -> Path:
    """Build the released commit, with its own package, and keep it for the next time."""
    source = _ROOT / "_build/released"
    html = source / "_build/html"
    if not (html / "index.html").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", _RELEASED], cwd=_ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
        command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "-q", "."]
        subprocess.run(
            command, cwd=source, env=os.environ | {"PYTHONPATH": str(source)}, check=True
        )
    return html


def _time(browser: Browser, path: Path, slowing: int) -> list[float]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.add_init_script(path=Path(__file__).with_name("time_settling.js"))
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowing})
        page.goto(path.resolve().as_uri(), timeout=120_000)
        return page.evaluate("settled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", nargs="?", type=Path, help="its HTML, if it is built already")
    parser.add_argument("--book", type=Path, default=_ROOT / "_build/html")
    parser.add_argument("--chapters", nargs="+", default=_CHAPTERS)
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    builds = [asked.released or _build_released(), asked.book]

    print("| Chapter | CPU slowed | Released (ms) | Now (ms) | Share | All laid out (ms) |")
    print("|---|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for slowing in (1, 4):
            for chapter in asked.chapters:
                pages = [html / f"chapters/{chapter}.html" for html in builds]
                rounds = [[_time(browser, p, slowing) for p in pages] for _ in range(asked.rounds)]
                (before, _), (now, whole) = np.median(rounds, axis=0)
                rest = f"{whole:.0f}" if np.isfinite(whole) else "on demand"
                cells = f"{before:.0f} | {now:.0f} | {now / before:.2f} | {rest}"
                print(f"| {chapter} | {slowing}× | {cells} |", flush=True)


if __name__ == "__main__":
    main()
