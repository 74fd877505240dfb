; Definitions, for C and C++. The module finds the name inside each `@declarator`.

(function_definition type: (type_identifier) @name
  declarator: (parenthesized_declarator (identifier) @macro_argument)) @Function
(function_definition type: (_)? @returns declarator: (_) @declarator body: (_)) @Function
(preproc_function_def name: (_) @name parameters: (_) @header) @Function.unscoped
(type_definition
  type: [(struct_specifier !name body: (_)) (union_specifier !name body: (_)) (enum_specifier !name body: (_))] @value
  declarator: (type_identifier) @name) @Class
(struct_specifier name: (_) @name body: (_)) @Class
(union_specifier name: (_) @name body: (_)) @Class
(enum_specifier name: (_) @name body: (_)) @Class
(type_definition declarator: (_) @declarator) @Type_alias
(preproc_def name: (_) @name value: (_)) @Constant
((declaration (type_qualifier) @qualifier declarator: (init_declarator) @declarator) @Constant
  (#any-of? @qualifier "const" "constexpr"))

(comment) @Comment
(attribute_declaration) @Decorator
[(if_statement) (for_statement) (while_statement) (do_statement) (conditional_expression) "case"] @Branch
(binary_expression ["&&" "||"] @Branch)

; Fields

(field_declaration declarator: (_) @declarator) @Field
(enumerator name: (_) @name) @Field.loose

; Imports

(preproc_include path: (string_literal) @source) @Import.file.relative
(preproc_include path: (system_lib_string) @source) @Import.file

; Types

(struct_specifier name: (_) @value !body) @Same
(union_specifier name: (_) @value !body) @Same
(type_descriptor type: (_) @value) @Same
((type_definition type: (struct_specifier name: (_) @tag) @type declarator: (_) @target @Declare.type)
  (#not-eq? @tag @target))
(type_definition type: (type_identifier) @type declarator: (_) @target @Declare.type)

; Variables

(parameter_declaration type: (_) @type declarator: (_) @target) @Parameter
((parameter_declaration type: (_) @type) @Parameter (#not-eq? @Parameter "void"))
(declaration type: (_) @type declarator: (init_declarator declarator: (_) @target value: (_) @value) @Declare)
(declaration type: (_) @type declarator: (_) @target @Declare)
(field_declaration type: (_) @type declarator: (_) @target @Declare)
(function_declarator declarator: (parenthesized_declarator) @target) @Pattern
(pointer_declarator declarator: (_) @target) @Pattern
(array_declarator declarator: (_) @target) @Pattern.sequence
(function_declarator) @Pattern.ignored
[(compound_statement) (for_statement)] @Block

; Expressions

(call_expression function: (_) @callee arguments: (_) @arguments) @Call
(field_expression argument: (_) @object field: (_) @name) @Member
(subscript_expression argument: (_) @object) @Index
(cast_expression type: (_) @type) @Cast
(pointer_expression argument: (_) @value) @Same
(parenthesized_expression (_) @value) @Same
(conditional_expression consequence: (_) @value alternative: (_) @value) @Either

; Names that are read where no other pattern looks

(binary_expression (identifier) @Read)
(subscript_expression (identifier) @Read)
(return_statement (identifier) @Read)
(initializer_list (identifier) @Read)
(initializer_pair (identifier) @Read)
(assignment_expression right: (identifier) @Read)
(assignment_expression left: (_) @Write)
