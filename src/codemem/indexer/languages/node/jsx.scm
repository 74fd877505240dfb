; JSX: using a component calls it. Lower-case tags are the host's own.

((jsx_opening_element name: (_) @callee) @Call (#match? @callee "^[A-Z]|[.]"))
((jsx_self_closing_element name: (_) @callee) @Call (#match? @callee "^[A-Z]|[.]"))

; Names that are read where no other pattern looks

(jsx_expression (identifier) @Read)
