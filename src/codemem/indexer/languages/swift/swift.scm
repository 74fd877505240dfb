; Definitions. An extension is a part of its class, and is told from the others by `static`.

(protocol_declaration name: (_) @name) @Class.interface
(class_declaration "extension" name: (_) @name) @Class.static
(class_declaration name: (_) @name) @Class
(typealias_declaration name: (type_identifier) @name) @Type_alias
(function_declaration "func" . _ @name "->" . (_) @returns) @Function
(function_declaration "func" . _ @name) @Function
(protocol_function_declaration "func" . _ @name "->" . (_) @returns) @Function
(protocol_function_declaration "func" . _ @name) @Function
(init_declaration "init" @name) @Function.constructor
(deinit_declaration "deinit" @name) @Function
(subscript_declaration "subscript" @name "->" . (_) @returns (computed_property) @body) @Function
(property_declaration (pattern (simple_identifier) @name) (type_annotation (_) @returns .)
  (computed_property) @body) @Function.property
(source_file (property_declaration (value_binding_pattern "let")
  (pattern (simple_identifier) @name)) @Constant)

[(comment) (multiline_comment)] @Comment
(attribute) @Decorator
[
  (if_statement) (guard_statement) (for_statement) (while_statement) (repeat_while_statement)
  (catch_block) (ternary_expression) (conjunction_expression) (disjunction_expression)
  (nil_coalescing_expression)
] @Branch
(switch_entry "case") @Branch

; Fields

(property_declaration (pattern (simple_identifier) @name)) @Field
(protocol_property_declaration (pattern (simple_identifier) @name)) @Field
(enum_entry name: (_) @name) @Field

; Types

(inheritance_specifier inherits_from: (user_type) @Base)
(type_parameter (type_identifier) @name (user_type)? @type) @Type_parameter
(typealias_declaration (type_identifier) @target "=" . (_) @type) @Declare.type
(user_type . (type_identifier) @type . (type_arguments) @arguments .) @Generic
(user_type . (type_identifier) @value .) @Same
(user_type) @Path
(optional_type . (_) @value) @Same
(existential_type (_) @value) @Same
(opaque_type (_) @value) @Same
(type_annotation (_) @value .) @Same
(tuple_type_item (_) @value .) @Same
(metatype . (_) @value) @Same
(protocol_composition_type) @Either
(array_type (_) @type) @Sequence
(dictionary_type (_) @key (_) @value) @Mapping
(tuple_type) @Tuple
(function_type "->" . (_) @returns) @Signature
(function_type params: (tuple_type (tuple_type_item) @type @Parameter))

; Variables

(parameter (simple_identifier) @target . ":" (_) @type . "...") @Parameter.rest
(parameter (simple_identifier) @target . ":" (_) @type .) @Parameter.labelled
(lambda_parameter (simple_identifier) @target ":" (_) @type .) @Parameter
(lambda_parameter (simple_identifier) @target) @Parameter
(property_declaration (pattern) @target . (type_annotation) @type . value: (_) @value) @Declare
(property_declaration (pattern) @target . value: (_) @value) @Declare
(property_declaration (pattern) @target . (type_annotation) @type !computed_value) @Declare
(protocol_property_declaration (pattern (simple_identifier) @target) (type_annotation) @type) @Declare
(if_statement bound_identifier: (_) @target @Declare . "=" . (_) @value)
(guard_statement bound_identifier: (_) @target @Declare . "=" . (_) @value)
(while_statement bound_identifier: (_) @target @Declare . "=" . (_) @value)
(for_statement item: (_) @target collection: (_) @value @Declare.element)
(switch_pattern (pattern (pattern bound_identifier: (_) @target @Declare)))
(pattern . (simple_identifier) @target .) @Pattern
(pattern . (pattern)) @Pattern.tuple
(enum_entry name: (_) @target @Declare.self)
[(if_statement) (for_statement) (switch_entry)] @Block

; Expressions

(call_expression . (_) @object (call_suffix (value_arguments "["))) @Index
(call_expression . (navigation_expression (self_expression) (navigation_suffix (_) @word)) @absorbed
  (call_suffix (value_arguments) @arguments) (#eq? @word "init")) @Call.this
(call_expression . (navigation_expression (super_expression) (navigation_suffix (_) @word)) @absorbed
  (call_suffix (value_arguments) @arguments) (#eq? @word "init")) @Call.super
(call_expression . (_) @callee (call_suffix) @suffix) @Call
(constructor_expression constructed_type: (_) @type (constructor_suffix) @suffix) @Call
(selector_expression (simple_identifier) @name) @Call.reference
(navigation_expression . (_) @value (navigation_suffix (_) @word) (#any-of? @word "self" "init")) @Same
(navigation_expression . (_) @object (navigation_suffix (_) @name)) @Member
(prefix_expression "." @object (simple_identifier) @name) @Member
(value_argument name: (_) @keyword value: (_) @value) @Same
(value_argument value: (_) @value) @Same
(as_expression (as_operator) . (_) @type) @Cast
(try_expression expr: (_) @value) @Same
(await_expression (_) @value) @Same
(postfix_expression target: (_) @value) @Same
(directly_assignable_expression (navigation_expression) @Write)
(directly_assignable_expression (simple_identifier) @Write)
(tuple_expression) @Tuple
(array_literal) @Sequence
(nil_coalescing_expression) @Either
(ternary_expression if_true: (_) @value if_false: (_) @value) @Either
(lambda_literal (statements (_) @Return .))
(lambda_literal type: (_ (lambda_function_type_parameters)) (statements) @body) @Lambda
(lambda_literal) @Lambda.it
(statements (simple_identifier) @Read)
(interpolated_expression (simple_identifier) @Read)
(prefix_expression (bang) (simple_identifier) @Read)
(dictionary_literal (simple_identifier) @Read)
(_ lhs: (simple_identifier) @Read)
(_ rhs: (simple_identifier) @Read)
(_ condition: (simple_identifier) @Read)
(_ result: (simple_identifier) @Read)
(_ expr: (simple_identifier) @Read)

; Literals, whose types choose between overloads

[(line_string_literal) (multi_line_string_literal)] @Literal.string
(prefix_expression "." @Literal.implied) ; The type that `.name` belongs to is not written.
(integer_literal) @Literal.int
(real_literal) @Literal.double
