(function_definition name: (_) @name body: (_) @body) @Function
(module (expression_statement (assignment left: (identifier) @name) @Constant))
(comment) @Comment
[(if_statement) (elif_clause) (for_statement) (conditional_expression)] @Branch

((call function: (identifier) @function
  arguments: (_ . (string (string_content) @source) (string (string_content) @name) @Import))
  (#eq? @function "load"))

(parameters (identifier) @target @Parameter)
(default_parameter name: (_) @target value: (_) @value) @Parameter
(assignment left: (_) @target right: (_) @value) @Assign
(return_statement (_) @value) @Return
(attribute object: (_) @object attribute: (_) @name) @Member
(call function: (_) @callee arguments: (_) @arguments) @Call
