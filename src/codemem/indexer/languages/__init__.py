"""A folder for each family of languages, which holds all that is known of it."""

BUILT_IN: tuple[str, ...] = (
    "python",
    "node",
    "go",
    "jvm",
    "rust",
    "csharp",
    "c",
    "ruby",
    "php",
    "swift",
    "dart",
    "scala",
    "elixir",
    "lua",
    "shell",
)
BUILT_IN += ("sql", "terraform", "protobuf", "graphql")
