"""Keeps a page as one comment on a pull request: comment.py PAGE NUMBER NAME.

NAME tells apart the comments of several projects in one repository. This is the Action's, and no
part of the package, which never talks to GitHub.
"""

import json
import os
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import Request, urlopen

LONGEST_COMMENT = 60_000  # GitHub refuses more than 65,536 characters.
PAGE_SIZE = 100


def keep_comment(page: str, number: int, name: str) -> None:
    marker = f"<!-- codemem review {quote(name)} -->\n"
    if len(page) > LONGEST_COMMENT:
        whole_lines = page[:LONGEST_COMMENT].rpartition("\n")[0]
        page = f"{whole_lines}\n\n… The job summary has the rest.\n"
    body = marker + page
    # Anybody can start a comment with the marker, and could then rewrite ours.
    by_bots = (each for each in comments(number) if (each["user"] or {}).get("type") == "Bot")
    ours = next((each for each in by_bots if each["body"].startswith(marker)), None)
    if not ours:
        ask("POST", f"issues/{number}/comments", {"body": body})
    elif ours["body"].strip() != body.strip():
        ask("PATCH", f"issues/comments/{ours['id']}", {"body": body})


def comments(number: int) -> Iterator[dict[str, Any]]:
    for page in count(1):
        listed = ask("GET", f"issues/{number}/comments?per_page={PAGE_SIZE}&page={page}")
        yield from listed
        if len(listed) < PAGE_SIZE:
            return


def ask(method: str, path: str, content: object = None) -> Any:
    url = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/{path}"
    headers = {"Accept": "application/vnd.github+json", "Content-Type": "application/json"}
    request = Request(
        url, json.dumps(content).encode() if content else None, headers, method=method
    )
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['GITHUB_TOKEN']}")
    with urlopen(request, timeout=30) as answer:
        return json.load(answer)


if __name__ == "__main__":
    file, number, name = sys.argv[1:]
    try:
        keep_comment(Path(file).read_text(encoding="utf-8"), int(number), name)
    except OSError as error:
        sys.stdout.write(
            f"::warning::No comment was written ({error}). That takes `pull-requests: write`, "
            "which a pull request from a fork never has. The job summary has the same page.\n"
        )
