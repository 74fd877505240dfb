; Definitions

(struct_item name: (_) @name) @Class
(enum_item name: (_) @name) @Class
(union_item name: (_) @name) @Class
(trait_item name: (_) @name) @Class.interface
(type_item name: (_) @name) @Type_alias
(const_item name: (_) @name) @Constant
(static_item name: (_) @name) @Constant
(function_item name: (_) @name) @Function.variant
(function_signature_item name: (_) @name) @Function
(let_declaration pattern: (identifier) @name value: (closure_expression) @value) @Function
(macro_definition name: (_) @name @header) @Function.macro
(mod_item name: (_) @name body: (_)) @Namespace
(impl_item trait: (_)? @base type: (reference_type type: (_) @name)) @Extension
(impl_item trait: (_)? @base type: (_) @name) @Extension

[(line_comment) (block_comment)] @Comment
(attribute_item) @Decorator
[(if_expression) (for_expression) (while_expression) (loop_expression) (try_expression)] @Branch
(binary_expression ["&&" "||"] @Branch)
(let_chain "&&" @Branch)
(let_declaration alternative: (_) @Branch)
(match_block (match_arm) . (match_arm) @Branch)

; Fields

(struct_item body: (field_declaration_list (field_declaration name: (_) @name) @Field))
(union_item body: (field_declaration_list (field_declaration name: (_) @name) @Field))
(enum_variant name: (_) @name) @Field

; Imports

(use_declaration argument: (_) @source) @Import
(mod_item name: (_) @name !body) @Import
(extern_crate_declaration name: (_) @source alias: (_) @alias) @Import

; Types

(trait_item bounds: (trait_bounds [(type_identifier) (generic_type) (scoped_type_identifier)] @Base))
(type_parameter name: (_) @name bounds: (_)? @type) @Type_parameter
(where_predicate left: (type_identifier) @name bounds: (_) @type) @Type_parameter
(type_item name: (_) @target type: (_) @type) @Declare.type
(associated_type name: (_) @target bounds: (_) @type) @Declare.type
(generic_type type: (_) @type type_arguments: (_) @arguments) @Generic
(scoped_type_identifier path: (_) @object name: (_) @name) @Qualified
(reference_type type: (_) @value) @Same
(pointer_type type: (_) @value) @Same
(dynamic_type trait: (_) @value) @Same
(abstract_type trait: (_) @value) @Same
(bracketed_type (_) @value) @Same
(qualified_type type: (_) @value) @Same
(type_binding type: (_) @value) @Same
[(trait_bounds) (bounded_type)] @Either
(array_type element: (_) @value) @Sequence
(tuple_type) @Tuple
(function_type) @Signature
(function_type parameters: (parameters (_) @type @Parameter))
(enum_variant name: (_) @name body: (ordered_field_declaration_list)) @Lambda.self
(enum_variant name: (_) @name body: (field_declaration_list)) @Record
(enum_variant body: (ordered_field_declaration_list type: (_) @type @Parameter))

; Variables. A field and a method may share a name, so fields are kept `apart`.

(self_parameter) @Parameter.extends
(parameter pattern: (self)) @Parameter.extends
(parameter pattern: (_) @target type: (_) @type) @Parameter
(parameter pattern: "_" type: (_) @type) @Parameter
(closure_parameters "_" @Parameter)
(closure_parameters (_) @target @Parameter)
(field_declaration name: (_) @target type: (_) @type) @Declare.apart
(struct_item body: (ordered_field_declaration_list type: (_) @type @Declare))
(enum_variant name: (_) @target !body) @Declare.self
(const_item name: (_) @target type: (_) @type value: (_)? @value) @Declare
(static_item name: (_) @target type: (_) @type value: (_)? @value) @Declare
(let_declaration pattern: (_) @target type: (_)? @type value: (_)? @value) @Declare
(let_condition pattern: (_) @target value: (_) @value) @Declare
(for_expression pattern: (_) @target value: (_) @value @Declare.element)
(match_expression value: (_) @value body: (_ (match_arm (match_pattern . (_) @target) @Declare)))
(tuple_struct_pattern type: (_) @type) @Pattern.variant
(struct_pattern type: (_) @type) @Pattern
(field_pattern name: (_) @name pattern: (_)? @target) @Pattern.apart
(tuple_pattern) @Pattern.tuple
[(reference_pattern) (ref_pattern) (mut_pattern) (or_pattern)] @Pattern
[(scoped_identifier) (mutable_specifier)] @Pattern.ignored
[(block) (match_arm) (if_expression) (while_expression) (for_expression)] @Block

; Expressions

(call_expression function: (generic_function function: (_) @callee) arguments: (_) @arguments) @Call
(call_expression function: (_) @callee arguments: (_) @arguments) @Call
(macro_invocation macro: (scoped_identifier path: (_) @object name: (_) @name)) @Call.macro.reference
(macro_invocation macro: (_) @name) @Call.macro.reference
(struct_expression name: (_) @type) @Call
(field_expression value: (_) @object field: (_) @name) @Member.apart
(scoped_identifier path: [(identifier) (self) (super) (crate)] @Path)
(scoped_type_identifier path: [(identifier) (self) (super) (crate)] @Path)
(scoped_identifier path: (_) @object name: (_) @name) @Qualified
(index_expression . (_) @value (range_expression)) @Same
(index_expression . (_) @object) @Index
(try_expression (_) @value) @Element
(type_cast_expression type: (_) @type) @Cast
(reference_expression value: (_) @value) @Same
(unary_expression (_) @value) @Same
(generic_function function: (_) @value) @Same
(await_expression (_) @value) @Same
(parenthesized_expression (_) @value) @Same
((field_expression value: (identifier) @type @Cast.bare) (#match? @type "^[A-Z][a-z]"))
(match_expression body: (_) @value) @Either.arms
(if_expression consequence: (_) @value alternative: (_ (_) @value)) @Either.arms
(match_block) @Either
(match_arm value: (_) @value) @Same
(match_arm (block [(call_expression) (struct_expression) (identifier)] @value .) @Same)
(if_expression (block [(call_expression) (struct_expression) (identifier)] @value .) @Same)
(else_clause (block [(call_expression) (struct_expression) (identifier)] @value .) @Same)
(array_expression) @Sequence
(tuple_expression) @Tuple
(closure_expression) @Lambda
[(string_literal) (raw_string_literal)] @Text

; Names that are read where no other pattern looks

(binary_expression (identifier) @Read)
(index_expression (identifier) @Read)
(return_expression (identifier) @Read)
(field_initializer (identifier) @Read)
(expression_statement (identifier) @Read)
(block (identifier) @Read)
(array_expression (identifier) @Read)
(range_expression (identifier) @Read)
(assignment_expression left: (field_expression) @Write)
