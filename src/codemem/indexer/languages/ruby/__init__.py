"""Ruby."""

from codemem.indexer.family import Dialect, Family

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
        )
    ],
    manifests=(),
    frameworks=[],
    lacks=("borders", "manifests", "registry"),
)
