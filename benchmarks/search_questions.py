"""Asks a clone of Flask 3.1 the questions below, by words alone and then by meaning too.

    python benchmarks/search_questions.py FLASK_CLONE

The questions are model-written and model-labelled. The second set avoids the words of its answers.
"""

import sys
import time

from codemem import Project

SHARING_WORDS = {
    "when is the session cookie set on a response?": "should_set_cookie save_session",
    "how is the app found in a module?": "find_best_app locate_app find_app_by_string",
    "where are error handlers looked up for an exception?": "_find_error_handler",
    "load config from environment variables with a prefix": "from_prefixed_env",
    "turn a view's return value into a response": "make_response",
    "which templates have autoescape enabled?": "select_jinja_autoescape",
    "why does a redirect in debug mode raise an error for form data?": "raise_routing_exception",
    "where is the instance folder located?": "auto_find_instance_path",
    "keep the request context while streaming": "stream_with_context",
    "serialize a tuple in the session": "TagTuple TaggedJSONSerializer",
}
SHARING_NONE = {
    "one-time notice displayed on the following page": "flash get_flashed_messages",
    "cryptographic protection against tampering": "get_signing_serializer",
    "TLS certificate option": "CertParamType _validate_key",
    "print a table of all paths the site serves": "routes_command",
    "interactive REPL": "shell_command make_shell_context",
    "halt immediately with 404": "abort",
    "send the visitor elsewhere": "redirect",
    "let the browser download a document": "send_file send_from_directory",
    "how long until a login lapses": "get_expiration_time",
    "record diagnostics to the console": "create_logger wsgi_errors_stream",
}


def in_top_five(project: Project, questions: dict[str, str]) -> int:
    found = {text: project.search(text, limit=5).results for text in questions}
    return sum(
        any(set((each.symbol or "").split(".")) & set(names.split()) for each in found[text])
        for text, names in questions.items()
    )


def main(root: str) -> None:
    with Project(root) as project:
        for semantic in (False, True):
            started = time.process_time()
            project.index(semantic=semantic)
            cost = time.process_time() - started
            hits = [in_top_five(project, each) for each in (SHARING_WORDS, SHARING_NONE)]
            print(f"semantic={semantic}: {hits} of 10 in the top five; index {cost:.1f} CPU s")
        project.index(semantic=False)


if __name__ == "__main__":
    main(sys.argv[1])
