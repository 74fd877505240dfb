; The grammar lays the parts of a type, a chain or a function side by side. The last part of a type
; or chain stands for the whole, and `reading.py` finds what a `link` follows, and a function's body.

; Definitions

(class_definition name: (_) @name) @Class
(mixin_declaration (identifier) @name) @Class.abstract
(enum_declaration name: (_) @name) @Class
(extension_type_declaration name: (_) @name) @Class
(type_alias . (type_identifier) @name "=") @Type_alias
(type_alias (type_identifier) @name . (formal_parameter_list)) @Type_alias
(function_signature name: (_) @name) @Function
(getter_signature name: (_) @name) @Function.property
(setter_signature name: (_) @name) @Function.setter
(operator_signature "operator" . _ @name) @Function
(constructor_signature (identifier) @returns "." (identifier) @name) @Function.constructor.static
(constructor_signature . (identifier) @name . (formal_parameter_list)) @Function.constructor
(constant_constructor_signature (identifier) @returns "." (identifier) @name) @Function.constructor.static
(constant_constructor_signature (const_builtin) . (identifier) @name . (formal_parameter_list)) @Function.constructor
(factory_constructor_signature (identifier) @returns "." (identifier) @name) @Function.constructor.static
(factory_constructor_signature . (identifier) @name . (formal_parameter_list)) @Function.constructor
(redirecting_factory_constructor_signature . (identifier) @returns . "." . (identifier) @name) @Function.constructor.static
(program (static_final_declaration_list (static_final_declaration . (identifier) @name) @Constant))

[(comment) (documentation_comment)] @Comment
(annotation) @Decorator
[
  (if_statement) (for_statement) (while_statement) (do_statement) (catch_clause) (if_element)
  (for_element) (conditional_expression) (switch_statement_case) (switch_expression_case)
  (logical_and_expression) (logical_or_expression) (if_null_expression)
] @Branch

; Fields

(declaration (_ (initialized_identifier . (identifier) @name))) @Field
(declaration (_ (static_final_declaration . (identifier) @name))) @Field
(enum_constant name: (_) @name) @Field

; Imports

(import_specification (configurable_uri (uri) @source) (identifier) @alias) @Import
(import_specification (configurable_uri (uri) @source @Import.wildcard))
(library_export (configurable_uri (uri) @source @Import.wildcard.export))
(configuration_uri (uri) @source) @Import.wildcard
(part_directive (uri) @source) @Import.wildcard.export.part
(part_of_directive) @Import.wildcard

; Types

(superclass . (type_identifier) @type . (type_arguments) @arguments) @Base
(superclass . (type_identifier) @type) @Base
(mixins (type_identifier) @Base)
(interfaces (type_identifier) @Base)
(mixin_declaration (type_identifier) @Base)
(type_parameter . (type_identifier) @name (type_bound . (_) @type)?) @Type_parameter
(type_alias . (type_identifier) @target "=" (_) @type .) @Declare.type
((type_arguments) @arguments @Generic.link)
(nullable_type) @Same.link
(function_type) @Signature
(normal_parameter_type . (type_identifier) @type) @Parameter

; Variables. Those that are `typed` have their type before their name.

(optional_formal_parameters (formal_parameter (identifier) @target) @Parameter.optional.typed)
(formal_parameter (identifier) @target) @Parameter.typed
(initialized_variable_definition name: (_) @target "=" (_) @value .) @Declare.typed
(initialized_variable_definition name: (_) @target) @Declare.typed
(initialized_identifier . (identifier) @target (_) @value .) @Declare.typed
(initialized_identifier . (identifier) @target) @Declare.typed
(static_final_declaration . (identifier) @target (_) @value .) @Declare.typed
(for_loop_parts name: (_) @target "in" (_) @value .) @Declare.element.typed
(variable_pattern (identifier) @target) @Declare.typed
(catch_parameters (identifier) @target @Declare)
(enum_constant name: (_) @target) @Declare.self
(type_test_expression . (identifier) @target . (type_test (type_identifier) @type)) @Narrow
(block) @Block

; Expressions

(argument_part (arguments) @arguments) @Call.link
(unconditional_assignable_selector (identifier) @name) @Member.link
(conditional_assignable_selector (identifier) @name) @Member.link
(cascade_selector (identifier) @name) @Member.link
(unconditional_assignable_selector (index_selector)) @Index.link
(selector "!") @Same.link
(cascade_section) @Same.link
(new_expression (type_identifier) @object (identifier) @name (arguments) @arguments) @Call
(new_expression (type_identifier) @type (arguments) @arguments) @Call
(const_object_expression (type_identifier) @object (identifier) @name (arguments) @arguments) @Call
(const_object_expression (type_identifier) @type (arguments) @arguments) @Call
(initializer_list_entry (super) @object (identifier) @name (arguments) @arguments) @Call
(initializer_list_entry (super) (arguments) @arguments) @Call.super
(redirection (this) @object (identifier) @name (arguments) @arguments) @Call
(redirection (arguments) @arguments) @Call.this
(named_argument (label (identifier) @keyword) (_) @value .) @Same
(argument (_) @value .) @Same
(function_body "=>" (_) @value .) @Same
(function_expression_body (_) @value .) @Same
(parenthesized_expression (_) @value .) @Same
(unary_expression (_) @value .) @Same
(await_expression (_) @value .) @Same
(template_substitution (_) @value .) @Same
(type_cast_expression (type_cast . (as_operator) . (type_identifier) @type)) @Cast
(if_null_expression (_) @value . "??" (_) @value .) @Either
(conditional_expression (_) @value . ":" (_) @value .) @Either
(assignable_expression (_) @Write .)
(return_statement (_) @value .) @Return
(function_expression) @Lambda
(identifier_dollar_escaped) @Read
[
  (additive_expression (identifier) @Read) (multiplicative_expression (identifier) @Read)
  (relational_expression (identifier) @Read) (equality_expression (identifier) @Read)
  (logical_and_expression (identifier) @Read) (logical_or_expression (identifier) @Read)
  (conditional_expression (identifier) @Read) (if_statement (identifier) @Read)
  (if_element (identifier) @Read) (list_literal (identifier) @Read) (pair (identifier) @Read)
  (unary_expression (identifier) @Read) (template_substitution (identifier) @Read)
  (assignment_expression (identifier) @Read) (spread_element (identifier) @Read)
]
(string_literal) @Literal.string
