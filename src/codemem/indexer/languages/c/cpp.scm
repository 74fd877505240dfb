; What C++ adds to c.scm. Its patterns come first, so they win.

((function_definition !type declarator: (function_declarator declarator: (identifier) @name
  parameters: (_ . (parameter_declaration . (type_identifier) @macro_argument .)
    . (parameter_declaration . (type_identifier) @macro_argument .)? .))) @Function
  (#match? @name "^[A-Z_]+$"))
(class_specifier name: (_) @name body: (_)) @Class
(namespace_definition name: (_)? @name) @Namespace
(alias_declaration name: (_) @name) @Type_alias
(field_declaration type: (_) @returns declarator: (_) @declarator default_value: (number_literal)) @Function.abstract
(function_definition type: (_)? @returns declarator: (_) @declarator (pure_virtual_clause)) @Function.abstract
(function_definition declarator: (_) @declarator (default_method_clause)) @Function
(class_specifier body: (_ . "{" @Access.private))
(field_declaration_list (access_specifier) @Access)

[(for_range_loop) (catch_clause)] @Branch

; Imports

(using_declaration "namespace" (_) @source) @Import.wildcard
(using_declaration (qualified_identifier) @source) @Import.using

; Types

(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @Base)
(template_declaration
  parameters: (_ (type_parameter_declaration (type_identifier) @name) @Type_parameter.leading)
  [(function_definition) (class_specifier body: (_)) (struct_specifier body: (_))])
(namespace_alias_definition name: (_) @target (_) @type .) @Declare.type
(alias_declaration name: (_) @target type: (_) @type) @Declare.type
(type_definition type: [(template_type) (qualified_identifier)] @type declarator: (_) @target @Declare.type)
((qualified_identifier scope: (_) @scope name: (template_type) @value) @Same (#eq? @scope "std"))
((qualified_identifier scope: (_) @scope name: (qualified_identifier scope: (template_type)) @value) @Same
  (#eq? @scope "std"))
((qualified_identifier scope: (template_type) @object name: (type_identifier) @name) @Qualified
  (#match? @name "iterator$"))
(template_type name: (_) @type arguments: (_) @arguments) @Generic
[(qualified_identifier) (nested_namespace_specifier)] @Path

; Variables

(optional_parameter_declaration type: (_) @type declarator: (_)? @target) @Parameter.optional
(parameter_list "..." @Parameter.rest)
(variadic_parameter_declaration) @Parameter.rest
(for_range_loop type: (_) @type declarator: (_) @target right: (_) @value @Declare.element)
(compound_statement (declaration declarator: (function_declarator declarator: (identifier) @target) @Pattern))
(reference_declarator (_) @target) @Pattern
(structured_binding_declarator) @Pattern.tuple
(catch_clause (parameter_list (parameter_declaration type: (_) @type declarator: (_) @target @Declare)))
(condition_clause (declaration type: (_) @type declarator: (_) @target @Declare value: (_) @value))
(for_range_loop) @Block

; Expressions

(declaration type: (_) @type declarator: (init_declarator value: (argument_list) @arguments @Call))
(compound_statement (declaration type: [(type_identifier) (qualified_identifier) (template_type)] @type
  declarator: [(identifier) (function_declarator parameters: (_) @arguments)]) @Call)
(new_expression type: (_) @type arguments: (_)? @arguments) @Call
(compound_literal_expression type: (_) @type value: (_) @arguments) @Call
(field_initializer . (field_identifier) @type (argument_list) @arguments) @Call
((call_expression function: [
  (template_function name: (_) @cast arguments: (_ . (_) @type))
  (qualified_identifier name: (template_function name: (_) @cast arguments: (_ . (_) @type)))
]) @Cast (#match? @cast "^(static|dynamic|const|reinterpret)(_pointer)?_cast$"))
((call_expression function: [
  (template_function name: (_) @maker arguments: (_ . (_) @type))
  (qualified_identifier name: (template_function name: (_) @maker arguments: (_ . (_) @type)))
] arguments: (_) @arguments) @Call (#any-of? @maker "make_unique" "make_shared"))
(call_expression function: [
  (template_function arguments: (_) @types)
  (qualified_identifier name: (template_function arguments: (_) @types))
  (field_expression field: (template_method arguments: (_) @types))
] @callee arguments: (_) @arguments) @Call
((call_expression function: (_) @mover arguments: (_ . (_) @value .)) @Same
  (#any-of? @mover "std::move" "std::ref" "std::cref"))
(template_function name: (_) @value) @Same
(parameter_declaration . (type_identifier) @value .) @Same
(lambda_expression) @Lambda

; Literals, whose types choose between overloads

(string_literal) @Literal.char
(number_literal) @Literal.int
[(true) (false)] @Literal.bool
