; Definitions

(package_clause name: (_) @name) @Package
(package_object name: (_) @name) @Namespace
(trait_definition name: (_) @name) @Class.interface
(class_definition name: (_) @name) @Class
(object_definition name: (_) @name) @Class
(enum_definition name: (_) @name) @Class
(given_definition name: (_) @name (with_template_body)) @Class
(type_definition name: (_) @name) @Type_alias
((function_definition name: (_) @name) @Function.constructor (#eq? @name "this"))
(function_definition name: (_) @name) @Function
(function_declaration name: (_) @name) @Function
(compilation_unit (val_definition pattern: (identifier) @name) @Constant)
(instance_expression (template_body) @Object.instance)

[(comment) (block_comment)] @Comment
(annotation) @Decorator
[(if_expression) (while_expression) (do_while_expression) (for_expression) (case_clause)] @Branch
((operator_identifier) @Branch (#any-of? @Branch "&&" "||"))

; Fields

(class_parameter name: (_) @name) @Field
(template_body (val_definition pattern: (identifier) @name) @Field)
(template_body (var_definition pattern: (identifier) @name) @Field)
(simple_enum_case name: (_) @name) @Field

(import_declaration) @Import

; Types. A self type is read as a base, since its members are in sight as a base's are.

(extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @Base)
(self_type [(type_identifier) (generic_type) (compound_type) (infix_type)] @Base)
(type_parameters name: (_) @name @Type_parameter)
(type_definition name: (_) @target type: (_) @type) @Declare.type
(generic_type type: (_) @type type_arguments: (_) @arguments) @Generic
(stable_type_identifier) @Path
(lazy_parameter_type (_) @value) @Same
(repeated_parameter_type (_) @value) @Same
(compound_type) @Either
(infix_type left: (_) @value right: (_) @value) @Either
(tuple_type) @Tuple
(function_type return_type: (_) @returns) @Signature
(parameter_types (_) @type @Parameter)

; Variables

(parameter name: (_) @target type: (repeated_parameter_type) @type) @Parameter.rest
(parameter name: (_) @target type: (_) @type default_value: (_)? @value) @Parameter
(class_parameter name: (_) @target type: (_) @type) @Declare
(binding name: (_) @target type: (_)? @type) @Parameter
(lambda_expression parameters: (identifier) @target @Parameter)
(val_definition pattern: (_) @target type: (_)? @type value: (_) @value) @Declare
(var_definition pattern: (_) @target type: (_)? @type value: (_) @value) @Declare
(val_declaration name: (_) @target type: (_) @type) @Declare
(enumerator . (_) @target "<-" . (_) @value) @Declare.element
(enumerator . (_) @target "=" . (_) @value) @Declare
(case_clause pattern: (_) @target @Declare)
(typed_pattern pattern: (_) @target type: (_) @type) @Pattern
(case_class_pattern type: (_) @type) @Pattern.variant
(tuple_pattern) @Pattern.tuple
(simple_enum_case name: (_) @target) @Declare.self
[(block) (indented_block) (for_expression) (case_clause)] @Block

; Expressions

(call_expression function: (call_expression) @value) @Same
(call_expression function: (identifier) @word arguments: (arguments) @arguments
  (#eq? @word "this")) @Call.this
(call_expression function: (generic_function function: (_) @callee (type_arguments) @types)) @Call
(call_expression function: (_) @callee) @Call
; `Cart(1)` may also run the `apply` of Cart's companion.
(call_expression function: (identifier) @object @name arguments: (arguments) @arguments @Call.apply
  (#match? @object "^[A-Z]"))
(generic_function function: (_) @callee) @Call.reference
(infix_expression left: (_) @object operator: (_) @name right: (_) @argument) @Call
(instance_expression . (_) @type (template_body) @body) @Call
(instance_expression . (_) @type (arguments)? @arguments) @Call
(field_expression value: (_) @object field: (_) @name) @Member
(arguments (assignment_expression left: (identifier) @keyword right: (_) @value) @Same)
(parenthesized_expression (_) @value) @Same
(tuple_expression) @Tuple
(lambda_expression "=>" (_) @body .) @Lambda
(assignment_expression left: (field_expression) @Write)
[
  (block (identifier) @Read) (indented_block (identifier) @Read) (interpolation (identifier) @Read)
  (if_expression (identifier) @Read) (parenthesized_expression (identifier) @Read)
  (prefix_expression (identifier) @Read) (match_expression (identifier) @Read)
  (case_clause body: (identifier) @Read) (assignment_expression right: (identifier) @Read)
]

; Literals, whose types choose between overloads

[(string) (interpolated_string_expression)] @Literal.string
(integer_literal) @Literal.int
(floating_point_literal) @Literal.double
