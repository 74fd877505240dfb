; To the grammar nearly everything is a call. Modules are classes, whose functions are static.

((call target: (identifier) @word (arguments . (alias) @name) (do_block) @body) @Class
  (#any-of? @word "defmodule" "defimpl"))
((call target: (identifier) @word (arguments . (alias) @name) (do_block) @body) @Class.interface
  (#eq? @word "defprotocol"))
((call target: (identifier) @word (arguments . [
  (identifier) @name
  (call target: (identifier) @name)
  (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
] @header) (do_block)? @body) @Function.static
  (#match? @word "^def(p|macrop?|guardp?|delegate)?$"))

(comment) @Comment
((unary_operator operator: "@" operand: (call target: (identifier) @word)) @Comment
  (#eq? @word "doc"))
((unary_operator operator: "@" operand: (call target: (identifier) @word)) @Decorator
  (#any-of? @word "spec" "impl" "deprecated"))
((call target: (identifier) @word) @Branch (#any-of? @word "if" "unless" "for" "with"))
(do_block (stab_clause) @Branch)
(binary_operator operator: ["&&" "||" "and" "or"]) @Branch

((unary_operator operator: "@" operand: (call target: (identifier) @name (arguments))) @Field
  (#not-match? @name "^((module|type)?doc|spec|impl|deprecated|typep?|callback|behaviour|tag)$"))

((call target: (identifier) @word (arguments . (_) @source)) @Import
  (#any-of? @word "alias" "import" "require" "use"))
((call target: (identifier) @word (arguments . (alias) @Base)) (#any-of? @word "use" "behaviour"))

; Expressions. A head, an attribute and a specification only look like calls.

((call target: (identifier) @word (arguments . [(call) @Same (binary_operator left: (call) @Same)]))
  (#match? @word "^def(p|macrop?|guardp?|delegate)?$"))
((call target: (identifier) @word (arguments . [
  (binary_operator left: (call) @Same operator: "::")
  (binary_operator left: (binary_operator left: (call) @Same operator: "::"))
])) (#any-of? @word "spec" "callback" "type" "typep" "opaque"))
(unary_operator operator: "@" operand: (call) @Same)
(call target: (identifier) @name) @Call
(call target: (dot left: (alias) @object right: (identifier) @name)) @Call
((call target: (dot left: (identifier) @object right: (identifier) @name)) @Call
  (#eq? @object "__MODULE__"))
(binary_operator operator: "|>" right: (identifier) @name @Call)
(unary_operator operator: "&" operand: (binary_operator left: (identifier) @name @Call operator: "/"))
; An atom names a function in `{Cart, :total, []}`, in a route, and in `plug :log_in`.
(tuple . (alias) @object . (atom) @name @Call.reference)
((call target: (identifier) @word
  (arguments (alias) @object . (atom) @name @Call.reference))
  (#match? @word "^(get|post|put|patch|delete|options|head|use|apply|spawn(_link)?)$"))
((call target: (identifier) @word (arguments . (atom) @name @Call.reference)) (#any-of? @word "plug" "setup"))
((call target: (identifier) @word (arguments (alias) @name) (do_block)) @Scope (#eq? @word "scope"))
((call target: (identifier) @word (arguments (alias) @name @Qualified))
  (#match? @word "^(scope|get|post|put|patch|delete|options|head|live|resources|forward)$"))
(struct (alias) @type) @Mention.struct
(alias) @Path
