; Definitions

(namespace_declaration name: (_) @name) @Package
(file_scoped_namespace_declaration name: (_) @name) @Package
(class_declaration name: (_) @name) @Class
(struct_declaration name: (_) @name) @Class
(record_declaration name: (_) @name) @Class
(enum_declaration name: (_) @name) @Class
(interface_declaration name: (_) @name) @Class.interface
(delegate_declaration name: (_) @name) @Type_alias
(extension_declaration (receiver_parameter type: (_) @extends name: (_))
  (extension_body (method_declaration returns: (_) @returns name: (_) @name) @Function))
(method_declaration returns: (_) @returns name: (_) @name) @Function
(local_function_statement type: (_) @returns name: (_) @name) @Function
(constructor_declaration name: (_) @name) @Function.constructor
(destructor_declaration name: (_) @name) @Function.destructor
(operator_declaration type: (_) @returns operator: _ @name) @Function.operator
(conversion_operator_declaration "operator" @name type: (_) @returns) @Function
(indexer_declaration type: (_) @returns "this" @name
  [(accessor_list) (arrow_expression_clause)] @body) @Function.property
(property_declaration type: (_) @returns name: (_) @name
  [(arrow_expression_clause) (accessor_list (accessor_declaration body: (_)))] @body) @Function.property
((field_declaration (modifier) @modifier
  (variable_declaration (variable_declarator name: (_) @name) @Constant))
  (#eq? @modifier "const"))

[(comment) (documentation_comment) (preproc_if) (preproc_else) (preproc_endif) (preproc_pragma)] @Comment
(attribute_list) @Decorator
[
  (if_statement) (for_statement) (foreach_statement) (while_statement) (do_statement)
  (catch_clause) (conditional_expression) "&&" "||" "??" "??="
] @Branch
(switch_section "case" @Branch)
(switch_expression (switch_expression_arm) . (switch_expression_arm) @Branch)

; Fields

(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @Field
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @Field
(property_declaration name: (_) @name) @Field
(record_declaration (parameter_list (parameter name: (_) @name) @Field))
(enum_member_declaration name: (_) @name) @Field

; Imports

(using_directive "global" name: (_) @alias (qualified_name qualifier: (_) @source name: (_) @name)) @Import.export
(using_directive name: (_) @alias (qualified_name qualifier: (_) @source name: (_) @name)) @Import
(using_directive "global" !name (_) @source) @Import.wildcard.export
(using_directive !name (_) @source) @Import.wildcard

; Types

(base_list [(identifier) (generic_name) (qualified_name)] @Base)
(primary_constructor_base_type type: (_) @Base)
(type_parameter name: (_) @name) @Type_parameter
(type_parameter_constraints_clause (identifier) @name
  (type_parameter_constraint type: (_) @type) @Type_parameter)
(generic_name (identifier) @type (type_argument_list) @arguments) @Generic
(qualified_name qualifier: (_) @object name: (_) @name) @Qualified
(nullable_type type: (_) @value) @Same
(array_type type: (_) @value) @Sequence

; Variables

((parameter (modifier) @modifier type: (_) @type name: (_) @target) @Parameter.extends
  (#eq? @modifier "this"))
(parameter type: (_) @type name: (_) @target "=") @Parameter.optional
(parameter type: (_)? @type name: (_) @target) @Parameter
(parameter_list type: (_) @type name: (_) @target @Parameter.rest.packed)
(implicit_parameter) @target @Parameter
(class_declaration (parameter_list (parameter type: (_) @type name: (_) @target) @Declare))
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @target) @Declare))
(variable_declaration type: (_) @type (variable_declarator name: (_) @target (_)? @value) @Declare)
(property_declaration type: (_) @type name: (_) @target value: (implicit_object_creation_expression)? @value) @Declare
(enum_member_declaration name: (_) @target) @Declare.self
(foreach_statement type: (_) @type left: (_) @target right: (_) @value @Declare.element)
(declaration_expression type: (_) @type name: (_) @target) @Declare
(declaration_pattern type: (_) @type name: (_) @target) @Declare
(receiver_parameter type: (_) @type name: (_) @target) @Declare
(recursive_pattern type: (_) @type name: (_) @target) @Declare
(from_clause name: (_) @target (_) @value .) @Declare.element
(catch_declaration type: (_) @type name: (_) @target) @Declare
(block) @Block

; Expressions

(conditional_access_expression condition: (_) @object [
  (member_binding_expression name: (_) @name) @Member
  (_ . (member_binding_expression name: (_) @name) @Member)
  (_ . (_ . (member_binding_expression name: (_) @name) @Member))
  (_ . (_ . (_ . (member_binding_expression name: (_) @name) @Member)))
  (_ . (_ . (_ . (_ . (member_binding_expression name: (_) @name) @Member))))
])
(conditional_access_expression condition: (_) . (_) @value) @Same
(invocation_expression function: [
  (generic_name (type_argument_list) @types) @name
  (member_access_expression name: (generic_name (type_argument_list) @types)) @callee
] arguments: (_) @arguments) @Call
(invocation_expression function: [(identifier) (generic_name)] @name arguments: (_) @arguments) @Call
(invocation_expression function: (_) @callee arguments: (_) @arguments) @Call
(object_creation_expression type: (_) @type arguments: (_)? @arguments) @Call
(assignment_expression left: (identifier) @like
  right: (implicit_object_creation_expression (argument_list) @arguments) @Call)
(implicit_object_creation_expression (argument_list) @arguments) @Call.expected
(base_list (argument_list) @arguments) @Call.super
(constructor_initializer "this" (argument_list) @arguments) @Call.this
(constructor_initializer "base" (argument_list) @arguments) @Call.super
(member_access_expression expression: _ @object name: (_) @name) @Member
(element_access_expression expression: (_) @object) @Index
(array_creation_expression type: (_) @type) @Cast
(implicit_array_creation_expression (initializer_expression) @arguments) @Sequence
(collection_expression) @Sequence
(collection_element (expression_element (_) @value)) @Same
(cast_expression type: (_) @type) @Cast
(as_expression right: (_) @type) @Cast
(typeof_expression type: (_) @type) @Mention.type
(argument name: (_)? @keyword (_) @value .) @Same
(arrow_expression_clause (_) @value) @Same
(parenthesized_expression (_) @value) @Same
(await_expression (_) @value) @Same
(postfix_unary_expression (_) @value) @Same
(conditional_expression consequence: (_) @value alternative: (_) @value) @Either
(binary_expression "??") @Either
[(lambda_expression) (anonymous_method_expression)] @Lambda

; Names that are read or written where no other pattern looks

(object_creation_expression (initializer_expression (assignment_expression left: (identifier) @Write))) @object
(implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @Write))) @object
(assignment_expression left: (_) @Write)
(assignment_expression right: (identifier) @Read)
(binary_expression (identifier) @Read)
(prefix_unary_expression (identifier) @Read)
(conditional_expression condition: (identifier) @Read)
(if_statement (identifier) @Read)
(is_pattern_expression (identifier) @Read)
(switch_expression_arm (identifier) @Read)
(initializer_expression (identifier) @Read)
(expression_element (identifier) @Read)
(interpolation (identifier) @Read)
(return_statement (identifier) @Read)
(return_statement (implicit_object_creation_expression) @value) @Return

; Literals, whose types choose between overloads

[(string_literal) (verbatim_string_literal) (interpolated_string_expression)] @Literal.string
[(binary_expression (string_literal) "+") (binary_expression "+" (string_literal))] @Literal.string
(integer_literal) @Literal.int
(real_literal) @Literal.double
(boolean_literal) @Literal.bool
(character_literal) @Literal.char
(null_literal) @Literal.null
