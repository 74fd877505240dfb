; Definitions

(namespace_definition name: (_) @name) @Package
(class_declaration name: (_) @name) @Class
(enum_declaration name: (_) @name) @Class
(trait_declaration name: (_) @name) @Class.abstract
(interface_declaration name: (_) @name) @Class.interface
(function_definition name: (_) @name) @Function
(method_declaration name: (_) @name) @Function
(const_element . (name) @name) @Constant
(anonymous_class) @Object.instance

(comment) @Comment
(attribute_group) @Decorator
[
  (if_statement) (else_if_clause) (for_statement) (foreach_statement) (while_statement)
  (do_statement) (catch_clause) (conditional_expression) (case_statement)
  (match_conditional_expression) "&&" "||" "and" "or" "??" "??="
] @Branch

; Fields

(property_declaration (property_element name: (_) @name)) @Field
(property_promotion_parameter name: (_) @name) @Field.assigned
(enum_case name: (_) @name) @Field

; Imports

(namespace_use_declaration (namespace_name) @source
  (namespace_use_group (namespace_use_clause . (_) @source alias: (_)? @alias) @Import))
(namespace_use_clause . (_) @source alias: (_)? @alias) @Import
(require_expression [(_ . (string_content) @source .) (_ (_ . (string_content) @source .) .)]) @Import.file
(require_once_expression [(_ . (string_content) @source .) (_ (_ . (string_content) @source .) .)]) @Import.file
(include_expression [(_ . (string_content) @source .) (_ (_ . (string_content) @source .) .)]) @Import.file
(include_once_expression [(_ . (string_content) @source .) (_ (_ . (string_content) @source .) .)]) @Import.file

; Types

(base_clause (_) @Base)
(class_interface_clause (_) @Base)
(use_declaration [(name) (qualified_name)] @Base)
(named_type (_) @value) @Same
(optional_type (_) @value) @Same
[(union_type) (intersection_type) (type_list)] @Either
(qualified_name) @Path

; Variables

(property_promotion_parameter type: (_)? @type name: (_) @target) @Parameter.field
(simple_parameter type: (_)? @type name: (_) @target default_value: (_)? @value) @Parameter
(variadic_parameter type: (_)? @type name: (_) @target) @Parameter.rest
(property_element name: (_) @target
  default_value: [(string) (array_creation_expression . (_))] @value) @Declare
(const_element . (name) @target [(string) (encapsed_string)] @value) @Declare
(property_declaration type: (_) @type (property_element name: (_) @target) @Declare)
(enum_case name: (_) @target) @Declare.self
(catch_clause type: (_) @type name: (_) @target @Declare)
(foreach_statement . (_) @value . [(variable_name) @target (pair (_) @target .)] @Declare.element)
(assignment_expression left: (_) @target right: (_) @value) @Assign
(binary_expression left: (variable_name) @target "instanceof" right: (_) @type) @Narrow
(return_statement (_) @value) @Return

; Expressions

(function_call_expression function: (_) @callee arguments: (_) @arguments) @Call
(member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments) @Call
(nullsafe_member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments) @Call
(scoped_call_expression scope: (_) @object name: (name) @name arguments: (_) @arguments) @Call
(require_expression "require" @name @Call (_) @argument)
(require_once_expression "require_once" @name @Call (_) @argument)
(object_creation_expression . (anonymous_class) @value) @Same
(object_creation_expression . (_) @type (arguments)? @arguments) @Call
(member_access_expression object: (_) @object name: (name) @name) @Member.field
(nullsafe_member_access_expression object: (_) @object name: (name) @name) @Member.field
(scoped_property_access_expression scope: (_) @object name: (_) @name) @Member
((class_constant_access_expression . (_) @type (name) @name .) @Mention.string (#eq? @name "class"))
(class_constant_access_expression . (_) @object (name) @name .) @Member
(subscript_expression . (_) @object) @Index
((array_creation_expression
  . (array_element_initializer . (class_constant_access_expression . (_) @object (name) @class .) .)
  . (array_element_initializer . (_ . (string_content) @name .) .) .) @Member (#eq? @class "class"))
((array_creation_expression . (array_element_initializer . (variable_name) @object .)
  . (array_element_initializer . (_ . (string_content) @name .) .) .) @Member (#eq? @object "$this"))
(array_creation_expression) @Sequence.whole
(array_element_initializer . (_) @key . (_) @value .) @Entry
(array_element_initializer (_) @value .) @Same
(argument name: (_) @keyword (_) @value .) @Same
(argument (_) @value .) @Same
[(string) (encapsed_string)] @Text
(binary_expression ".") @Joined
(parenthesized_expression (_) @value) @Same
(clone_expression (_) @value) @Same
(conditional_expression body: (_) @value alternative: (_) @value) @Either
(binary_expression "??") @Either
[(arrow_function) (anonymous_function)] @Lambda
