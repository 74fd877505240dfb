"""Ruby, and its templates."""

from codemem.indexer.family import Dialect, Family, KnownFramework

TEMPLATES = ("erb", "haml", "slim")
_STRINGS = ("%q()", "<<END", "=begin")
# Ruby's files seldom require what they use, so the constants that they name count too.
_RAILS = r"[Rr]ails|Active(?:Record|Job|Model|Support)|Action(?:Controller|Mailer|Dispatch)"
_ROUTING = (
    "get|post|put|patch|delete|options|match|root|mount|resources?|namespace|scope|controller"
    "|member|collection|shallow|concerns?|draw|with_options"
)


def _template(language: str, reader: str) -> Dialect:
    suffixes = (f".{language}",)
    return Dialect(
        language,
        f"templates:{reader}",
        suffixes,
        is_embedded=True,
        is_pinned_as_text=True,
        strings=_STRINGS,
    )


FAMILY = Family(
    "ruby",
    __name__,
    dialects=[
        Dialect(
            "ruby",
            "reading:LANGUAGE",
            (".rb", ".rake", ".ru", ".rbw", ".gemspec", ".jbuilder", ".thor"),
            file_names=("Rakefile",),
            interpreters=("ruby", "jruby"),
            strings=_STRINGS,
        ),
        _template("erb", "ERB"),
        _template("haml", "HAML"),
        _template("slim", "SLIM"),
    ],
    manifests=(),
    frameworks=[
        KnownFramework(".rails.callbacks", f"{_RAILS}|Sidekiq"),
        KnownFramework(".rails.jobs", f"{_RAILS}|Sidekiq"),
        KnownFramework(".rails.models", _RAILS),
        KnownFramework(".rails.requests", _RAILS),
        KnownFramework(".rails.routes", _RAILS, calls=_ROUTING),
        KnownFramework(".rails.views", _RAILS),
        KnownFramework(".ruby_tests", f"{_RAILS}|RSpec|rspec|FactoryBot|[Mm]initest|mocha"),
    ],
    lacks=("borders", "manifests", "registry"),
)
