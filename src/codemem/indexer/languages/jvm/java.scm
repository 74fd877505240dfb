; Definitions

(package_declaration [(identifier) (scoped_identifier)] @name) @Package
(class_declaration name: (_) @name) @Class
(enum_declaration name: (_) @name) @Class
(record_declaration name: (_) @name) @Class
(interface_declaration name: (_) @name) @Class.interface
(annotation_type_declaration name: (_) @name) @Class.interface
(method_declaration type: (_) @returns name: (_) @name) @Function.apart
(annotation_type_element_declaration type: (_) @returns name: (_) @name) @Function.apart
(constructor_declaration name: (_) @name) @Function.constructor
(compact_constructor_declaration name: (_) @name) @Function.constructor
(field_declaration (modifiers "static" "final") (variable_declarator name: (_) @name) @Constant)
(constant_declaration (variable_declarator name: (_) @name) @Constant)
(object_creation_expression (class_body) @Object)
(enum_constant name: (_) @name body: (_) @Object.case)

[(line_comment) (block_comment)] @Comment
[(annotation) (marker_annotation)] @Decorator
[
  (if_statement) (for_statement) (enhanced_for_statement) (while_statement) (do_statement)
  (catch_clause) (ternary_expression) "case" "&&" "||"
] @Branch

; Fields

(field_declaration (variable_declarator name: (_) @name)) @Field
(record_declaration (formal_parameters (formal_parameter name: (_) @name) @Field))
(enum_constant name: (_) @name) @Field

; Imports

(import_declaration (scoped_identifier) @source (asterisk)) @Import.wildcard
(import_declaration (identifier) @source (asterisk)) @Import.wildcard
(import_declaration "static" (scoped_identifier scope: (_) @source name: (_) @name) .) @Import.apart
(import_declaration (scoped_identifier scope: (_) @source name: (_) @name) .) @Import

; Types

(superclass (_) @Base)
(super_interfaces (type_list (_) @Base))
(extends_interfaces (type_list (_) @Base))
(type_parameter (type_identifier) @name (type_bound . (_) @type)?) @Type_parameter
(generic_type . (_) @type (type_arguments) @arguments) @Generic
(scoped_type_identifier . (_) @object (type_identifier) @name .) @Qualified
(array_type element: (_) @value) @Sequence
(wildcard (_) @value .) @Same
(annotated_type (_) @value .) @Same
(catch_type) @Either

; Variables

(formal_parameter type: (_) @type name: (_) @target) @Parameter
(spread_parameter (_) @type . (variable_declarator name: (_) @target)) @Parameter.rest
(inferred_parameters (identifier) @target @Parameter)
(lambda_expression parameters: (identifier) @target @Parameter)
(local_variable_declaration type: (_) @type
  (variable_declarator name: (_) @target value: (_)? @value) @Declare)
(field_declaration type: (_) @type
  (variable_declarator name: (_) @target value: (_)? @value) @Declare)
(constant_declaration type: (_) @type (variable_declarator name: (_) @target) @Declare)
(record_declaration (formal_parameters (formal_parameter type: (_) @type name: (_) @target @Declare)))
(record_declaration (formal_parameters (formal_parameter type: (_) @returns name: (_) @name) @Lambda.apart))
(enum_constant name: (_) @target) @Declare.self
(resource type: (_) @type name: (_) @target value: (_) @value) @Declare
(catch_formal_parameter (catch_type) @type name: (_) @target) @Declare
(instanceof_expression right: (_) @type name: (_) @target) @Declare
(type_pattern . (_) @type (identifier) @target) @Declare
(enhanced_for_statement type: (_) @type name: (_) @target value: (_) @value @Declare.element)
[(block) (for_statement) (enhanced_for_statement)] @Block

; Expressions. A method and a field may share a name, so methods are kept `apart`.

(method_invocation object: (_)? @object name: (_) @name arguments: (_) @arguments) @Call.apart
(object_creation_expression type: (_) @type arguments: (_) @arguments (class_body)? @body) @Call
(explicit_constructor_invocation constructor: (this) arguments: (_) @arguments) @Call.this
(explicit_constructor_invocation constructor: (super) arguments: (_) @arguments) @Call.super
(enum_constant arguments: (_) @arguments @Call.this)
(method_reference . (_) @object (identifier) @name .) @Call.apart.reference
(method_reference . (_) @type "new") @Call.reference
(field_access object: (_) @value field: (this)) @Same
(field_access object: (_) @object field: (_) @name) @Member
(array_access array: (_) @object) @Index
(array_creation_expression type: (_) @type) @Sequence
(cast_expression type: (_) @type) @Cast
(class_literal (_) @type) @Mention.class
(instanceof_expression right: (_) @type) @Mention.boolean
(parenthesized_expression (_) @value) @Same
(ternary_expression consequence: (_) @value alternative: (_) @value) @Either
(lambda_expression) @Lambda

; Literals, whose types choose between overloads

[(string_literal) (binary_expression (string_literal) "+") (binary_expression "+" (string_literal))] @Literal.string
(binary_expression ["+" "-" "*" "/" "%" "&" "|" "^" "<<" ">>" ">>>"]) @Arithmetic
(update_expression (_) @value) @Same
[(true) (false) (unary_expression "!") (binary_expression ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @Literal.boolean
((decimal_integer_literal) @Literal.long (#match? @Literal.long "[lL]$"))
[(decimal_integer_literal) (hex_integer_literal)] @Literal.int
((decimal_floating_point_literal) @Literal.float (#match? @Literal.float "[fF]$"))
(decimal_floating_point_literal) @Literal.double
(character_literal) @Literal.char
(null_literal) @Literal.null
(unary_expression "-" operand: (_) @value) @Same

; Names that are read where no other pattern looks

(binary_expression (identifier) @Read)
(unary_expression (identifier) @Read)
(array_access (identifier) @Read)
(parenthesized_expression (identifier) @Read)
(return_statement (identifier) @Read)
(array_initializer (identifier) @Read)
(assignment_expression left: (_) @Write)
