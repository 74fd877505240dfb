from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=(
        r"\W+|unary_\W|apply|unapply(?:Seq)?|update|toString|equals|hashCode|compare|main"
        r"|map|flatMap|withFilter|foreach"
    ),
    run_on_loading=NEVER,
    override_mark="",  # To implement an abstract method needs no `override`.
    harmless=r"deprecated|tailrec|inline|nowarn|throws|Test|AnyVal|\w*(?:Error|Exception)",
    computed_lookup=r"\.get(?:Declared)?(?:Method|Field)\((?!\"\w+\"[,)]|\))|\bapplyDynamic\b",
    other_names=(),
    directives=NEVER,
    titles=r"\b(?:test|it|describe|property)\(",
    exported=r"(?!private)",
    marks_exports=True,
    not_importable=NEVER,
)
