"""Libraries that only one file or folder touches, for all the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.indexer.imported_names import words_of
from codemem.rules.outside import imported_names, outside_uses
from codemem.rules.suggesting.survey import Idea, Survey, folders_of, listed, rule_idea, saturating
from codemem.schema.memory import Place
from codemem.schema.rules import ONLY_FROM

_FEWEST_USERS = 4
_LEAST_SHARE = 0.85
_LARGEST_WRAPPER = 0.15  # Of the project's files.
# A word in the name of a library that talks to the world or keeps secrets. Going round the
# wrapper of such a one loses its timeouts, keys or checks. Others are mostly used once by chance.
_WITH_EFFECTS = re.compile(
    r"(?i)(?:\w*(?:sql\w*|curl|redis|kafka\w*|mongo\w*|jwt|crypt|smtp\w*|mailer|ldap\w*)(?:js)?"
    r"|requests|httpx|aiohttp|axios|got|ky|undici|guzzle\w*|okhttp3?|reqwest|faraday|httparty"
    r"|prisma|diesel|gorm|knex|pg|pq|pgx|psycopg2?|clickhouse|elasticsearch|jsonwebtoken|argon2"
    r"|subprocess|child_process|boto3|minio|s3|stripe|twilio|openai|anthropic|amqp\w*|pika"
    r"|bleach|dompurify|htmlpurifier|statsd|sentry\w*)"
)


def wrapper_ideas(survey: Survey) -> Iterator[Idea]:
    by_wrapper: dict[str, dict[str, tuple[int, list[str]]]] = defaultdict(dict)
    for library in sorted(_libraries(survey)):
        users = {use.path for use in outside_uses(survey.reader, [library]) if use.is_sure}
        users = {path for path in users if not survey.reader.is_in_tests(Place(path))}
        if wrapper := _wrapper_of(survey, users):
            strays = sorted(path for path in users if not path.startswith(wrapper))
            by_wrapper[wrapper][library] = len(users), strays
    for wrapper, libraries in by_wrapper.items():
        inside = survey.under(wrapper)
        served = {user for path in inside for user in survey.users[path]} - inside
        if len(served) >= _FEWEST_USERS:
            strays = sorted({path for _, paths in libraries.values() for path in paths})
            yield rule_idea(
                0.45 + 0.45 * saturating(len(served), 10),
                f"Use {listed(libraries)} only through `{wrapper}`, never directly.",
                list(libraries),
                {ONLY_FROM: [wrapper]},
                f"{len(served)} files use `{wrapper}`, and {len(strays) or 'none'} bypass it.",
                strays,
            )


def _libraries(survey: Survey) -> set[str]:
    """Return each imported name up to its telling word, unless it leads to the project's code."""
    found: set[str] = set()
    own: set[str] = set()
    files = survey.reader.shared(SearchedFiles)
    for path in (path for path in survey.paths if not files[path].is_schema):
        for module in imported_names(survey.reader, path).modules:
            words = re.finditer(r"[\w-]+", module)
            if telling := next((w for w in words if _WITH_EFFECTS.fullmatch(w[0])), None):
                is_own = telling.start() > 0 and _leads_to_own_code(files[path], module)
                (own if is_own else found).add(module[: telling.end()])
    return found - own


def _leads_to_own_code(file: SearchedFile, module: str) -> bool:
    reached = {word for path in file.paths_used for word in words_of(path)}
    return reached.issuperset(words_of(module)[-2:])


def _wrapper_of(survey: Survey, users: set[str]) -> str:
    """Return the file, or else the deepest small folder, that nearly all the users are in."""
    counts = Counter(each for path in users for each in (*folders_of(path), path))
    fitting = [
        each
        for each, count in counts.items()
        if count >= _LEAST_SHARE * len(users)
        and len(survey.under(each)) <= max(_LARGEST_WRAPPER * len(survey.paths), 1)
        and (each in users or count >= len(survey.under(each)) / 5)
    ]
    return max(fitting, key=len, default="")
