from codemem.indexer.facets.naming import NEVER, Naming

NAMING = Naming(
    run_by_language=(
        r"\W+|deinit|subscript|callAsFunction|(?:debugD|errorD|d)escription|hash|encode|next"
        r"|makeIterator|(?:wrapped|projected)Value|appendInterpolation"
        r"|build(?:Block|Expression|Optional|Either|Array)"
    ),
    run_on_loading=NEVER,
    override_mark="",  # What a protocol asks for is not marked.
    harmless=(
        r"available|discardableResult|inlinable|inline|usableFromInline|escaping|frozen|MainActor"
        r"|ViewBuilder|Test|Sendable|Error|String|Int"
    ),
    computed_lookup=r"\b(?:NS(?:Selector|Class)FromString|Selector)\((?!\"[\w:]+\"\))",
    other_names=(),
    directives=NEVER,
    titles=r"@(?:Test|Suite)\(",
    exported=r"public",
    marks_exports=True,
    not_importable=NEVER,
)
