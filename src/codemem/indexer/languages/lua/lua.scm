; Definitions. A table that is given functions is a class: see `admits`.

(function_declaration name: (identifier) @name) @Function
(function_declaration name: (dot_index_expression table: (_) @owner field: (_) @name)) @Function
(function_declaration name: (method_index_expression table: (_) @owner method: (_) @name)) @Function
(assignment_statement (variable_list . [
  (identifier) @name (dot_index_expression table: (_) @owner field: (_) @name)
] .) (expression_list . (function_definition) @value .)) @Function
(field name: (identifier) @name value: (function_definition) @value) @Function
(assignment_statement (variable_list . [(identifier) (dot_index_expression)] @name .)
  (expression_list . [(table_constructor) (function_call) (binary_expression)] @made .)) @Class
(table_constructor (field name: (identifier))) @Object.literal

(comment) @Comment
[(if_statement) (elseif_statement) (for_statement) (while_statement) (repeat_statement) "and" "or"] @Branch

; Modules

((function_call name: (identifier) @word (arguments . (string (string_content) @source) .)) @Import
  (#eq? @word "require"))
(chunk (return_statement (expression_list . (_) @value)) @Export)

; Bases

((assignment_statement (expression_list . (function_call
  name: [(method_index_expression table: (_) @Base method: (_) @word)
    (dot_index_expression table: (_) @Base field: (_) @word)])))
  (#any-of? @word "extend" "subclass" "derive"))
((field name: (identifier) @word value: [(identifier) (dot_index_expression)] @Base)
  (#eq? @word "__index"))

; Variables

(parameters (identifier) @target @Parameter)
(parameters (vararg_expression) @Parameter.rest)
(variable_declaration (assignment_statement (variable_list . (identifier) @target)
  (expression_list . (_) @value)) @Declare)
(variable_declaration (assignment_statement (variable_list (identifier) . (identifier) @target @Declare)))
(variable_declaration (variable_list (identifier) @target @Declare))
(for_generic_clause (variable_list (identifier) @target @Declare))
(field name: (identifier) @target value: (_) @value) @Declare
(variable_declaration (assignment_statement) @Same)
(assignment_statement (variable_list . (_) @target) (expression_list . (_) @value)) @Assign
(for_statement) @Block

; Expressions

((function_call name: (identifier) @word
  (arguments . (_) . [(identifier) (dot_index_expression)] @type .)) @Cast (#eq? @word "setmetatable"))
((function_call name: (identifier) @word (arguments . (_) @value)) @Same
  (#any-of? @word "setmetatable" "assert"))
(function_call name: (_) @callee (arguments) @arguments) @Call
(dot_index_expression table: (_) @object field: (_) @name) @Member
(method_index_expression table: (_) @object method: (_) @name) @Member
(parenthesized_expression (_) @value) @Same
(binary_expression "or") @Either
(function_definition) @Lambda
(block (return_statement (expression_list . (_) @value)) @Return)
