"""Finds the browser for the tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
NAMES = ("google-chrome", "chromium", "chromium-browser", "chrome")


def find():
    """Return the path in the variable CHROMIUM, or else one on PATH, or None for Playwright's."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    # Chromium cannot start its sandbox as root.
    return playwright.chromium.launch(
        executable_path=find(), chromium_sandbox=not IS_ROOT, args=["--disable-gpu"]
    )


def install():
    if IS_ROOT and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(
            ["apt-get", "install", "-qqy", "--no-install-recommends", "chromium", "firefox-esr"],
            check=True,
        )
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not find():
    install()
