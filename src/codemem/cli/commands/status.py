from codemem.cli.options import Json, open_project
from codemem.cli.terminal import print_json, print_lines
from codemem.wording.status import status_lines


def status_command(as_json: Json = False) -> None:
    """Show what is indexed and remembered, and where it is kept.

    Example: codemem status
    """
    with open_project() as project:
        status = project.status()
    if as_json:
        print_json(status)
    else:
        print_lines(status_lines(status))
