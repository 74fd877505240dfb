; Definitions

(package_header (qualified_identifier) @name) @Package
(class_declaration "interface" name: (_) @name) @Class.interface
(class_declaration name: (_) @name) @Class
(object_declaration name: (_) @name) @Class
(companion_object (class_body) @Extension.static)
(type_alias type: (_) @name) @Type_alias
(function_declaration [(user_type) (nullable_type)]? @extends name: (_) @name
  (function_value_parameters) [(user_type) (nullable_type) (function_type)]? @returns
  (function_body)? @body) @Function.apart
(primary_constructor "constructor"? @name) @Function.constructor.primary
(secondary_constructor "constructor" @name (block)? @body) @Function.constructor
(property_declaration (user_type)? @extends (variable_declaration . (identifier) @name (_)? @returns)
  (getter (function_body)) @body) @Function.property
(source_file (property_declaration "val" (variable_declaration . (identifier) @name)) @Constant)
(property_declaration (modifiers (property_modifier))
  (variable_declaration . (identifier) @name)) @Constant
(object_literal) @Object.instance
(enum_entry . (identifier) @name (class_body) @Object.case)

(line_comment) @Comment
((block_comment) @Comment (#not-match? @Comment "^/\\*@"))
((block_comment) @Decorator (#match? @Decorator "^/\\*@"))
(annotation) @Decorator
[
  (if_expression) (for_statement) (while_statement) (do_while_statement) (catch_block)
  "&&" "||" "?:"
] @Branch
(when_entry . condition: (_)) @Branch

; Fields

(class_parameter ["val" "var"] (identifier) @name . (_)) @Field.assigned
(class_body (property_declaration (variable_declaration . (identifier) @name)) @Field)
(enum_entry (identifier) @name) @Field

; Imports

(import (qualified_identifier) @source "*") @Import.wildcard
(import (qualified_identifier) @source (identifier)? @alias) @Import.apart

; Types

(delegation_specifier [(user_type) @Base (_ . (user_type) @Base)])
(type_parameter (identifier) @name (user_type)? @type) @Type_parameter
(type_alias type: (_) @target [(user_type) (function_type)] @type) @Declare.type
(user_type . (identifier) @type . (type_arguments) @arguments) @Generic
(user_type . (identifier) @value .) @Same
(user_type) @Path
(nullable_type (user_type) @value) @Same
(type_projection (_) @value .) @Same
(function_type (function_type_parameters) . (_) @returns) @Signature
(function_type . (user_type) @type @Parameter.extends . ".")
(function_type_parameters [(user_type) (nullable_type)] @type @Parameter)

; Variables

((parameter_modifiers) @modifier . (parameter . (_) @target (_) @type) @Parameter.rest
  (#eq? @modifier "vararg"))
((parameter . (_) @target (_) @type) @Parameter.optional . "=")
(parameter . (_) @target (_) @type) @Parameter
(class_parameter ["val" "var"] (identifier) @target . (_) @type "=") @Parameter.field.optional
(class_parameter ["val" "var"] (identifier) @target . (_) @type) @Parameter.field
(class_parameter (identifier) @target . (_) @type "=") @Parameter.primary.optional
(class_parameter (identifier) @target . (_) @type) @Parameter.primary
(lambda_parameters (variable_declaration . (identifier) @target (_)? @type) @Parameter)
(property_declaration (variable_declaration . (identifier) @target (_)? @type) "=" . (_) @value) @Declare
(property_declaration (variable_declaration . (identifier) @target .)
  (property_delegate (_ (annotated_lambda (lambda_literal (call_expression) @value .))))) @Declare
(property_declaration (variable_declaration . (identifier) @target (_)? @type)) @Declare
(property_declaration (multi_variable_declaration) @target "=" . (_) @value) @Declare
(lambda_parameters (multi_variable_declaration) @target @Parameter)
(for_statement [(variable_declaration . (identifier) @target) (multi_variable_declaration) @target]
  . (_) @value @Declare.element)
(multi_variable_declaration) @Pattern.tuple
(multi_variable_declaration (variable_declaration . (identifier) @target) @Pattern)
(catch_block (identifier) @target . (user_type) @type @Declare)
(enum_entry . (identifier) @target) @Declare.self
(is_expression left: (identifier) @target right: (_) @type) @Narrow
(when_expression (when_subject (identifier) @target) (when_entry (type_test (_) @type) @Narrow))
(block) @Block

; Expressions

(call_expression . (call_expression . [
  (identifier) @name (navigation_expression . (_) @object (identifier) @name .) @absorbed
] (value_arguments) @arguments) @absorbed (annotated_lambda (lambda_literal) @argument)) @Call.apart.local
(call_expression . [
  (identifier) @name (navigation_expression . (_) @object (identifier) @name .) @absorbed
] (type_arguments)? @types [(value_arguments) @arguments (annotated_lambda (lambda_literal) @argument)]) @Call.apart.local
; The grammar binds `!` tighter than a call, and takes `f<T>(x)` for two comparisons.
(call_expression . (unary_expression argument: (identifier) @name) (value_arguments) @arguments) @Call.apart.local
(binary_expression left: (binary_expression left: [
  (identifier) @name (navigation_expression . (_) @object (identifier) @name .) @absorbed
] "<" right: [(identifier) (navigation_expression)] @type_argument)
  ">" right: [(parenthesized_expression) (lambda_literal)] @argument) @Call.apart.local
(infix_expression . (_) @object . (identifier) @name . (_) @argument) @Call.apart
(callable_reference (identifier) @name .) @Call.apart.reference
((navigation_expression . (_) @type "::" (identifier) @word .) @Mention.class (#eq? @word "class"))
(navigation_expression . (_) @object "::" (identifier) @name .) @Call.apart.reference
(delegation_specifier (constructor_invocation (value_arguments) @arguments) @Call.super)
(constructor_delegation_call "this" (value_arguments) @arguments) @Call.this
(constructor_delegation_call "super" (value_arguments) @arguments) @Call.super
(navigation_expression . (_) @object (identifier) @name .) @Member
(index_expression . (_) @object) @Index
(as_expression right: (_) @type) @Cast
(this_expression (identifier) @type) @Cast
(value_argument (identifier) @keyword "=" (_) @value) @Same
(value_argument (_) @value .) @Same
(function_body "=" (_) @value) @Same
(getter (function_body "=") @value) @Same
(parenthesized_expression (_) @value) @Same
(unary_expression argument: (_) @value) @Same
(binary_expression "?:") @Either
(if_expression condition: (_) . (_) @value "else" . (_) @value) @Either
(assignment left: (_) @Write)
(assignment right: (identifier) @Read)
(if_expression (identifier) @Read)
(when_subject (identifier) @Read)
(when_entry (identifier) @Read)
(interpolation (identifier) @Read)
(binary_expression (identifier) @Read)
(lambda_literal [(call_expression) (navigation_expression) (identifier)] @Return .)
(return_expression (identifier) @Read)
((call_expression (navigation_expression (identifier) @method .)
  (annotated_lambda (lambda_literal) @Lambda.receiver)) (#any-of? @method "apply" "run"))
((call_expression (call_expression . (identifier) @method (value_arguments . (_) @object .))
  (annotated_lambda (lambda_literal) @Lambda.receiver)) (#eq? @method "with"))
(lambda_literal (lambda_parameters)) @Lambda
; A capitalised callee is a composable or a constructor, whose lambdas seldom have a receiver of ours.
((call_expression . (_) @callee (annotated_lambda (lambda_literal) @Lambda.it.perhaps_receiver))
  (#match? @callee "^[a-z]"))
(lambda_literal) @Lambda.it

; Literals, whose types choose between overloads

[(string_literal) (multiline_string_literal)] @Literal.string
(binary_expression left: (string_literal) "+") @Literal.string
((binary_expression "+" right: (string_literal) @path) @Literal.string (#match? @path "^\"/"))
((number_literal) @Literal.long (#match? @Literal.long "L$"))
(number_literal) @Literal.int
(float_literal) @Literal.double
(character_literal) @Literal.char
