from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"command_not_found_handle|(?:setup|teardown)(?:_file|_suite)?",
    run_on_loading=NEVER,
    override_mark="",
    harmless=NEVER,
    # A command whose name is, or ends in, an argument: `"$@"`, `cmd_$1`.
    computed_lookup=r"(?m)^[ \t]*\"?[\w:-]*\$\{?[@1]\b|^[ \t]*\"?\$@",
    other_names=(),
    directives=NEVER,
    titles=r"@test ",
    exported=NEVER,
    marks_exports=True,
    not_importable=NEVER,
)
