; Definitions. The module decides whether what is `@bound` to a name is a function.

(class_declaration name: (_) @name) @Class
(abstract_class_declaration name: (_) @name) @Class
(enum_declaration name: (_) @name) @Class
(interface_declaration name: (_) @name) @Class.interface
(variable_declarator name: (identifier) @name value: (class) @value) @Class
(export_statement "default" @name value: (class) @value) @Class
(class name: (_) @name) @value @Class
(type_alias_declaration name: (_) @name) @Type_alias
(internal_module name: (_) @name) @Namespace
(module name: (_) @name) @Namespace

(function_declaration name: (_) @name) @Function
(generator_function_declaration name: (_) @name) @Function
(function_signature name: (_) @name) @Function.signature
(method_definition "get" name: (_) @name) @Function.property
(method_definition "set" name: (_) @name) @Function.property.setter
(method_definition name: (_) @name) @Function
(class_body (method_signature name: (_) @name) @Function.signature)
(interface_body (method_signature name: (_) @name) @Function.signature)
(abstract_method_signature name: (_) @name) @Function.signature
(variable_declarator name: (identifier) @name value: (_) @bound) @Function
(public_field_definition name: (_) @name value: (_) @bound) @Function
(pair key: [(property_identifier) (string)] @name value: (_) @bound) @Function
(export_statement "default" @name value: (_) @bound) @Function
(assignment_expression
  left: (member_expression
    object: [(identifier) (this) (member_expression)] @owner property: (_) @name)
  right: (_) @bound) @Function
(function_expression name: (_) @name) @value @Function

(program (lexical_declaration "const" (variable_declarator name: (identifier) @name) @Constant))
(export_statement (lexical_declaration (variable_declarator name: (identifier) @name) @Constant))
(object) @Object.literal
(class) @Object

(program [(import_statement) (export_statement)] @Module)
(export_statement (export_clause (export_specifier name: (_) @name) @Access.public) !source)
(export_statement (identifier) @name) @Access.public

(comment) @Comment
(decorator) @Decorator
[
  (if_statement) (for_statement) (for_in_statement) (while_statement) (do_statement)
  (catch_clause) (ternary_expression) (switch_case) "&&" "||" "??" "&&=" "||=" "??="
] @Branch

; Fields

(public_field_definition name: (_) @name) @Field
(interface_body (property_signature name: (_) @name) @Field)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @Field))
(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name) @Field.assigned
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name) @Field.assigned
(assignment_expression left: (member_expression object: (this) property: (_) @name)) @Field.assigned
(enum_body name: (_) @name @Field)
(enum_assignment name: (_) @name) @Field

; Imports and exports

(import_statement (import_clause (identifier) @alias @Import.default) source: (_) @source)
(import_statement (import_clause (namespace_import (identifier) @alias) @Import) source: (_) @source)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias) @Import))
  source: (_) @source)
(import_statement . source: (_) @source) @Import
(import_require_clause (identifier) @alias source: (_) @source) @Import.whole
(export_statement "*" source: (_) @source) @Import.wildcard.export
(export_statement (namespace_export (_) @alias) source: (_) @source) @Import.export
(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @alias) @Import.export)
  source: (_) @source)
((call_expression function: [(identifier) (import)] @callee
  arguments: (arguments . (string) @source)) @Import.whole
  (#any-of? @callee "require" "import"))

(export_statement "default" declaration: (_ name: (_) @value)) @Export.default
(export_statement "default" value: (_) @value) @Export.default
(export_statement "=" (_) @value) @Export.whole
(export_statement declaration: (_ name: (_) @name @value)) @Export
(export_statement (ambient_declaration (_ name: (_) @name @value))) @Export
(export_statement (_ (variable_declarator name: (identifier) @name @value) @Export))
(export_statement (_ (variable_declarator
  name: (object_pattern (shorthand_property_identifier_pattern) @name @value @Export))))
(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @name) @Export) !source)
(export_statement (export_clause (export_specifier name: (_) @value @name !alias) @Export) !source)
((assignment_expression left: (member_expression) @target right: (_) @value) @Export.whole
  (#eq? @target "module.exports"))
((assignment_expression left: (member_expression object: (_) @target property: (_) @name)
  right: (_) @value) @Export
  (#any-of? @target "module.exports" "exports"))
((variable_declarator name: (identifier) @value value: [
  (assignment_expression left: (_) @target)
  (assignment_expression right: (assignment_expression left: (_) @target))
]) @Export.whole (#eq? @target "module.exports"))

; Types

(extends_clause value: (_) @type type_arguments: (_) @arguments) @Base
(extends_clause value: (_) @Base !type_arguments)
(implements_clause (_) @Base)
(extends_type_clause type: (_) @Base)
(type_parameter name: (_) @name constraint: (constraint (_) @type)?) @Type_parameter
(type_annotation (_) @value) @Same
(parenthesized_type (_) @value) @Same
(readonly_type (_) @value) @Same
(type_query (_) @value) @Type_of
(generic_type name: (_) @type type_arguments: (_) @arguments) @Generic
(nested_type_identifier module: (_) @object name: (_) @name) @Qualified
(lookup_type . (_) @type (literal_type (string (string_fragment) @name))) @Field_type
(array_type (_) @value) @Sequence
(tuple_type) @Tuple
[(union_type) (intersection_type)] @Either
(function_type) @Signature
(call_signature) @Lambda.call
(construct_signature type: (_)? @returns) @Lambda.call
(constructor_type type: (_) @returns) @Signature
(object_type (method_signature name: (_) @name) @Lambda)
(object_type) @Record
(property_signature name: (_) @target type: (_) @type) @Declare

; Variables

(required_parameter pattern: (this) @target type: (_) @type) @Parameter.receiver
(required_parameter pattern: (rest_pattern (_) @target) type: (_)? @type) @Parameter.rest.packed
(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @target type: (_)? @type
  value: (_)? @value) @Parameter.field
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @target
  type: (_)? @type) @Parameter.field
(required_parameter pattern: (_) @target type: (_)? @type value: (_)? @value) @Parameter
(optional_parameter pattern: (_) @target type: (_)? @type) @Parameter
(arrow_function parameter: (_) @target @Parameter)
(variable_declarator name: (_) @target type: (_)? @type value: (_)? @value) @Declare
(public_field_definition name: (_) @target type: (_)? @type value: (_)? @value) @Declare
(pair key: (_) @target value: (_) @value) @Declare
(enum_assignment name: (_) @target value: (string) @value) @Declare
(shorthand_property_identifier) @target @value @Declare
(object (spread_element (_) @value) @Base)
(array (spread_element (_) @value) @Element)
(type_alias_declaration name: (_) @target value: (_) @type) @Declare.type
(for_in_statement left: (_) @target right: (_) @value @Declare.element)
(catch_clause parameter: (_) @target @Declare)
(assignment_expression left: (_) @target right: (_) @value) @Assign
(augmented_assignment_expression left: (_) @target ["??=" "||="] right: (_) @value) @Assign
(binary_expression left: (identifier) @target "instanceof" right: (_) @type) @Narrow
(array_pattern) @Pattern.tuple
(object_pattern) @Pattern
(pair_pattern key: (_) @name value: (_) @target) @Pattern
(shorthand_property_identifier_pattern) @name @Pattern
(object_assignment_pattern left: (_) @target) @Pattern
(assignment_pattern left: (_) @target) @Pattern
(return_statement (_) @value) @Return
[(statement_block) (for_statement) (for_in_statement) (catch_clause)] @Block

; Expressions

(call_expression function: (super) arguments: (_) @arguments) @Call.super
((call_expression function: (member_expression) @callee arguments: (_) @arguments) @Either
  (#any-of? @callee "Object.assign" "Object.freeze" "Object.create"))
(call_expression function: (_) @callee arguments: (template_string) @argument) @Call
(call_expression function: (_) @callee type_arguments: (_)? @types arguments: (_) @arguments) @Call
(new_expression constructor: (_) @callee type_arguments: (_)? @types arguments: (_)? @arguments) @Call
(decorator [(identifier) (member_expression)] @callee) @Call
(member_expression object: (_) @object property: (_) @name) @Member
(subscript_expression object: (_) @object) @Index
(as_expression . (_) @value (_) @type .) @Cast
(as_expression . (_) @value "const") @Same
(satisfies_expression . (_) @value) @Same
(parenthesized_expression . (_) @value) @Same
(non_null_expression (_) @value) @Same
(await_expression (_) @value) @Same
(ternary_expression consequence: (_) @value alternative: (_) @value) @Either
(binary_expression ["||" "??"]) @Either
(binary_expression "&&" right: (_) @value) @Same
(array) @Sequence
(arrow_function) @Lambda
[(function_expression) (generator_function)] @Lambda.unbound
[(string) (template_string)] @Text
(binary_expression "+") @Joined

; Names that are read where no other pattern looks

(binary_expression (identifier) @Read)
(unary_expression (identifier) @Read)
(subscript_expression (identifier) @Read)
(template_substitution (identifier) @Read)
(parenthesized_expression (identifier) @Read)
(return_statement (identifier) @Read)
(switch_case (identifier) @Read)
(spread_element (identifier) @Read)
(computed_property_name (identifier) @Read)
