from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=r"\W+|call|toString|hashCode|noSuchMethod|toJson|compareTo|iterator",
    run_on_loading="main",
    override_mark="",  # `@override` is optional.
    harmless=(
        r"override|[Dd]eprecated|immutable|protected|internal|visibleFor\w+|mustCallSuper"
        r"|\w*(?:Error|Exception)"
    ),
    computed_lookup=r"\breflect(?:Class|Type)?\(",
    other_names=(),
    directives=NEVER,
    titles=r"\b(?:group|test|testWidgets)\(",
    exported=r"public",
    marks_exports=False,
    not_importable=r"(?:^|/)(?:bin|test|tool|example)/",
)
