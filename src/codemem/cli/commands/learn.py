from typing import Annotated

import typer

from codemem.cli.cards import print_memories
from codemem.cli.options import Json, file_or_stdin, open_project, text_or_stdin
from codemem.cli.terminal import print_json, say, style


def learn_command(
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="Prose or a conversation; stdin unless given.")
    ] = "-",
    as_json: Json = False,
) -> None:
    """Pick out what is worth remembering from a text or a conversation.

    It keeps preferences, rules, decisions and to-dos, privately, for you to review.

    Example: echo "Always run the migrations before the tests." | codemem learn
    """
    with open_project() as project:
        memories = project.generate_memories(file_or_stdin(file))
    print_memories(memories, as_json, "Nothing new in that seemed worth keeping.")
    if memories and not as_json:
        say("\n", style("`codemem confirm`, `share` or `forget` each one to review it.", "dim"))


def enhance_command(
    prompt: Annotated[str, typer.Argument(metavar="PROMPT", help="The prompt; - reads stdin.")],
    limit: Annotated[int, typer.Option(metavar="N", help="At most this many memories.")] = 10,
    budget: Annotated[int, typer.Option(metavar="TOKENS", help="The most tokens to add.")] = 1000,
    as_json: Json = False,
) -> None:
    """Print a prompt with the relevant memories in front of it.

    Example: codemem enhance "How do I run the tests?"
    """
    with open_project() as project:
        enhancement = project.attach_memories(text_or_stdin(prompt), limit=limit, budget=budget)
    if as_json:
        print_json(enhancement)
    else:
        say(enhancement.enhanced_prompt.removesuffix("\n"))
