; Definitions

(package_clause (package_identifier) @name) @Package
(type_spec name: (_) @name type: (interface_type) @value) @Class.interface
(type_spec name: (_) @name type: (struct_type) @value) @Class
(type_spec name: (_) @name) @Class
(type_alias name: (_) @name) @Type_alias
(function_declaration name: (_) @name result: (_)? @returns) @Function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name result: (_)? @returns) @Function.method
(type_spec (interface_type (method_elem name: (_) @name result: (_)? @returns) @Function))
(type_assertion_expression (interface_type (method_elem name: (_) @name result: (_)? @returns) @Function))
(var_spec name: (identifier) @name
  value: (expression_list . (func_literal result: (_)? @returns) @value .)) @Function
(short_var_declaration left: (expression_list . (identifier) @name .)
  right: (expression_list . (func_literal result: (_)? @returns) @value .)) @Function
(const_spec name: (identifier) @name) @Constant
(var_spec name: (identifier) @name) @Constant

(comment) @Comment
[
  (if_statement) (for_statement) (expression_case) (type_case) (communication_case) "&&" "||"
] @Branch

; Fields

(type_spec type: (struct_type (field_declaration_list (field_declaration name: (_) @name) @Field)))

; Imports

(import_spec name: (dot) path: (_) @source) @Import.wildcard
(import_spec name: (_)? @alias path: (_) @source) @Import

; Types

(field_declaration !name type: (_) @Base)
(interface_type (type_elem . (_) @Base .))
(type_spec (type_parameter_list (_ name: (_) @name @Type_parameter.leading type: (_) @type))
  type: [(struct_type) (interface_type)])
(type_parameter_declaration name: (_) @name @Type_parameter type: (_) @type)
(method_declaration receiver: (_ (_ type: [
  (generic_type (type_arguments (_ (type_identifier) @name @Type_parameter)))
  (pointer_type (generic_type (type_arguments (_ (type_identifier) @name @Type_parameter))))
])))
(type_alias name: (_) @target type: (_) @type) @Declare.type
(type_spec type: [(slice_type) (map_type) (array_type) (function_type)] @Underlying)
(pointer_type (_) @value) @Same
(parenthesized_type (_) @value) @Same
(type_elem . (_) @value) @Same
(type_constraint . (_) @value) @Same
(qualified_type package: (_) @object name: (_) @name) @Qualified
(generic_type type: (_) @type type_arguments: (_) @arguments) @Generic
(slice_type element: (_) @value) @Sequence
(array_type element: (_) @value) @Sequence
(channel_type value: (_) @value) @Sequence
(map_type key: (_) @key value: (_) @value) @Mapping
(function_type result: (_)? @returns) @Signature
(method_elem name: (_) @name result: (_)? @returns) @Lambda
[(struct_type) (interface_type)] @Record
(parameter_list) @Tuple
(parameter_declaration type: (_) @value) @Same

; Variables

(method_declaration receiver: (_ (parameter_declaration name: (_) @target type: (_) @type) @Parameter.receiver))
(_ result: (parameter_list (parameter_declaration name: (_) @target @Declare type: (_) @type)))
(_ parameters: (parameter_list (parameter_declaration name: (_) @target @Parameter type: (_) @type)))
(_ parameters: (parameter_list (parameter_declaration !name type: (_) @type) @Parameter))
(variadic_parameter_declaration name: (_)? @target type: (_) @type) @Parameter.rest
(field_declaration name: (_) @target @Declare type: (_) @type)
(field_declaration !name type: [
  (type_identifier) @target (qualified_type name: (_) @target) (generic_type type: (_) @target)
] @type) @Declare
; A router stays one behind the type that its middleware takes.
((var_spec name: (identifier) @target @Declare type: (_) @handler value: (expression_list (_) @value))
  (#eq? @handler "http.Handler"))
(var_spec name: (identifier) @target @Declare type: (_) @type)
(var_spec . name: (identifier) @target !type value: (expression_list . (_) @value)) @Declare
(const_spec name: (identifier) @target @Declare type: (_)? @type value: (expression_list . (_) @value .))
(const_spec name: (identifier) @target @Declare type: (_)? @type)
(short_var_declaration left: (_) @target right: (_) @value) @Declare
(receive_statement left: (_) @target right: (_) @value) @Declare
(range_clause left: (expression_list (_) (_) @target) right: (_) @value) @Declare.index
(range_clause left: (expression_list . (_) @target @Declare))
(type_switch_statement alias: (expression_list (_) @target) (type_case . type: (_) @type @Declare))
(expression_list) @Pattern.results
[(block) (if_statement) (for_statement) (type_case)] @Block

; Expressions

((call_expression function: (identifier) @callee arguments: (_ . (_) @type)) @Cast
  (#any-of? @callee "new" "make"))
(call_expression function: (index_expression operand: (_) @callee) arguments: (_) @arguments) @Call
(call_expression function: (_) @callee arguments: (_) @arguments) @Call
(type_conversion_expression type: (generic_type type: (_) @type) operand: (_) @argument) @Call
((composite_literal type: (_) @strings body: (_) @arguments) @Sequence (#eq? @strings "[]string"))
(literal_element (_) @value) @Same
(composite_literal type: (_) @type) @Call
(type_assertion_expression type: (_) @type) @Cast
(selector_expression operand: (_) @object field: (_) @name) @Member
(index_expression operand: (_) @object) @Index
(unary_expression "<-" operand: (_) @object) @Index
(unary_expression operand: (_) @value) @Same
(slice_expression operand: (_) @value) @Same
(parenthesized_expression (_) @value) @Same
(expression_list) @Tuple
(func_literal result: (_)? @returns) @Lambda
[(interpreted_string_literal) (raw_string_literal)] @Text
(binary_expression "+") @Joined

; Names that are read where no other pattern looks

(binary_expression (identifier) @Read)
(literal_element (identifier) @Read)
(index_expression (identifier) @Read)
(expression_list (identifier) @Read)
(if_statement (identifier) @Read)
(assignment_statement left: (expression_list (selector_expression) @Write))
