; Definitions

(class name: (_) @name) @Class
(module name: (_) @name) @Class
(singleton_class) @Extension.static
(singleton_class value: (call) @extends
  body: (_ (method name: (_) @name @header parameters: (_)? @header) @Function))
(method name: (_) @name @header parameters: (_)? @header) @Function
(singleton_method name: (_) @name @header parameters: (_)? @header) @Function.static
((assignment left: (constant) @name
  right: (call receiver: (constant) @maker method: (identifier) @make)) @Class
  (#any-of? @maker "Struct" "Class" "Data" "Module") (#any-of? @make "new" "define"))
(assignment left: (constant) @name) @Constant
((body_statement (identifier) @Access) (#any-of? @Access "private" "protected" "public"))
((call !receiver method: (identifier) @Access
  arguments: (argument_list [(simple_symbol) @name (method name: (_) @name)]))
  (#any-of? @Access "private" "protected" "public"))
((call !receiver method: (identifier) @Access
  arguments: (argument_list [(simple_symbol) @name (singleton_method name: (_) @name)]))
  (#eq? @Access "private_class_method"))

(comment) @Comment
[
  (if) (elsif) (unless) (while) (until) (for) (if_modifier) (unless_modifier) (while_modifier)
  (until_modifier) (rescue) (rescue_modifier) (when) (in_clause) (conditional)
  "&&" "||" "and" "or" "&&=" "||="
] @Branch

; Fields

(assignment left: [(instance_variable) (class_variable)] @name) @Field.assigned
(operator_assignment left: (instance_variable) @name) @Field.assigned
((call !receiver method: (identifier) @method arguments: (_ (simple_symbol) @name @Field))
  (#any-of? @method "attr_reader" "attr_writer" "attr_accessor"))

; Imports

((call method: (identifier) @method arguments: (_ (string . (string_content) @source .)))
  @Import.file.relative (#eq? @method "require_relative"))
((call method: (identifier) @method arguments: (_ (string . (string_content) @source .)))
  @Import.file (#any-of? @method "require" "autoload"))

; Types

(superclass (_) @Base)
((call !receiver method: (identifier) @method
  arguments: (_ [(constant) (scope_resolution)] @Base))
  (#any-of? @method "include" "prepend" "extend"))
((call !receiver method: (identifier) @method
  arguments: (_ (simple_symbol) @name @Lambda.reader))
  (#any-of? @method "attr_reader" "attr_accessor"))
(scope_resolution) @Path

; Other names for a method

(alias name: (_) @target alias: (_) @value) @Declare
(alias alias: (simple_symbol) @name @Member)
((call !receiver method: (identifier) @method
  arguments: (_ . (simple_symbol) @target . (simple_symbol) @value)) @Declare
  (#eq? @method "alias_method"))
((call !receiver method: (identifier) @method arguments: (_ . (_) . (simple_symbol) @name @Member))
  (#eq? @method "alias_method"))

; What a concern defines in these blocks is its own.

((call !receiver method: (identifier) @method block: (_) @Literal.block)
  (#any-of? @method "included" "prepended" "class_methods"))

; RSpec's names hold within the group that gives them.

((call !receiver method: (identifier) @method arguments: (_ . (simple_symbol) @name)
  block: (_) @Lambda.lazy) (#any-of? @method "let" "let!" "let_it_be" "subject" "subject!"))
((call !receiver method: (identifier) @name !arguments block: (_) @Lambda.lazy)
  (#eq? @name "subject"))
((call method: (identifier) @method arguments: (_ . [(constant) (scope_resolution)] @value)
  block: (do_block "do" @target @Declare.described_class)) (#eq? @method "describe"))
((call method: (identifier) @method arguments: (_ . [(constant) (scope_resolution)] @type)
  block: (do_block body: (_) @Declare.subject "end" @target)) (#eq? @method "describe"))

; Variables

(method_parameters (identifier) @target @Parameter)
(block_parameters (identifier) @target @Parameter)
(lambda_parameters (identifier) @target @Parameter)
(optional_parameter name: (_) @target value: (_) @value) @Parameter
(splat_parameter name: (_) @target) @Parameter.rest
(keyword_parameter name: (_) @target value: (_)? @value) @Parameter.optional
(hash_splat_parameter name: (_) @target) @Declare
(block_parameter name: (_) @target) @Declare
(destructured_parameter (identifier) @target @Declare)
(left_assignment_list (identifier) @target @Declare)
(for pattern: (identifier) @target @Declare)
(rescue exceptions: (_ . (_) @type)? variable: (_ (identifier) @target @Declare))
(assignment left: (_) @target right: (_) @value) @Assign
(operator_assignment left: (_) @target "||=" right: (_) @value) @Assign
(return (argument_list . (_) @value)) @Return
(method body: (body_statement (_) @Return .))
(singleton_method body: (body_statement (_) @Return .))
(block_body (_) @Return .)
(do_block body: (body_statement (_) @Return .))

; Expressions

((call receiver: (_) @callee method: (identifier) @absorbed arguments: (_)? @arguments) @Call
  (#eq? @absorbed "new"))
((call receiver: (_)? @object method: (identifier) @absorbed arguments: (_ . (simple_symbol) @name))
  @Call.own (#any-of? @absorbed "send" "public_send" "__send__" "try" "try!"))
((call receiver: (_)? @object method: (identifier) @absorbed arguments: (_ . (simple_symbol) @name .))
  @Member (#any-of? @absorbed "method" "instance_method"))
((call method: (identifier) @method arguments: (_ . (_) @object . (simple_symbol) @name @Call))
  (#any-of? @method "assert_predicate" "refute_predicate" "assert_not_predicate"))
(call receiver: (_) @object arguments: (_ (block_argument (simple_symbol) @name @Call.element)))
((call receiver: (self) @value method: (identifier) @absorbed) @Type_of (#eq? @absorbed "class"))
((call !receiver method: (identifier) @absorbed arguments: (_)? @arguments) @Call.own
  (#eq? @absorbed "new"))
((identifier) @Call.own (#eq? @Call.own "new"))
(call method: (super) @absorbed arguments: (_)? @arguments) @Call.super.same
(super) @Call.super.same
(assignment left: (call receiver: (_) @object method: (_) @name) @Call.assigned)
(call receiver: (_)? @object method: (_) @name arguments: (_)? @arguments block: (_)? @block) @Call.own
(setter (identifier) @Read)
(alias (identifier) @Read)
(identifier) @name @Call.own.word
(instance_variable) @name @Member
(element_reference object: (_) @object) @Index
[(array) (symbol_array) (string_array)] @Sequence
; As a route, `"update"` is a path and `:update` is not, so the two must differ.
((string . (string_content) @word .) @Literal.string
  (#any-of? @word "index" "create" "new" "show" "update" "destroy"))
[(string) (simple_symbol) (bare_symbol) (bare_string)] @Text
(pair key: (_) @keyword value: (_) @value) @Same
(pair key: (_) @keyword !value) @Literal.pair
(if consequence: (_ (_) @value .) alternative: (else (_) @value .)?) @Either.arms
(if_modifier body: (_) @value) @Same
(begin (_) @value .) @Either.arms
(parenthesized_statements (_) @value .) @Same
(conditional consequence: (_) @value alternative: (_) @value) @Either
(binary "||") @Either
(block !parameters) @Lambda.it
[(block) (do_block) (lambda) (block_argument)] @Lambda
