(function_definition name: (word) @name) @Function

(comment) @Comment
[
  (if_statement) (elif_clause) (while_statement) (for_statement) (c_style_for_statement) (case_item)
  "&&" "||"
] @Branch

((command name: (command_name (word) @word) . (_) @source) @Import.file
  (#any-of? @word "source" "." "load"))

(command name: (command_name (word) @name)) @Call
; These run the command that they are given.
((command name: (command_name (word) @word) . [(word) @name @Call (string . (string_content) @name @Call .)])
  (#any-of? @word "trap" "time" "run" "eval"))
((command name: (command_name (word) @word) (word) @option . (word) @name @Call)
  (#eq? @word "complete") (#eq? @option "-F"))
