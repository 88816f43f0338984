package dev.surety.syntax;

/// What a node is, in words that hold for every language.
public enum Kind {
  FUNCTION,
  LAMBDA,
  /// A class or a module.
  TYPE,
  ANNOTATION,
  CALL,
  MEMBER,
  NAME,
  TEXT,
  NUMBER,
  /// True, false or null.
  CONSTANT,
  LIST,
  PAIR,
  BINDING,
  BRANCH,
  CASE,
  LOOP,
  TRY,
  HANDLER,
  /// Leaves the function, or this turn of a loop.
  EXIT,
  THROW,
  ASSERT,
  /// Stands for its one operand, as parentheses and `await` do.
  WRAPPER,
  OTHER;

  /// The grammars agree on what a type's name means wherever they share one.
  static Kind of(String type) {
    return switch (type) {
      case "function_definition",
          "function_declaration",
          "method_declaration",
          "function_item",
          "method",
          "singleton_method",
          "method_definition" ->
          FUNCTION;
      case "lambda",
          "lambda_expression",
          "arrow_function",
          "function_expression",
          "func_literal",
          "closure_expression",
          "do_block" ->
          LAMBDA;
      case "class_definition",
          "class_declaration",
          "interface_declaration",
          "mod_item",
          "class",
          "module" ->
          TYPE;
      case "decorator",
          "annotation",
          "marker_annotation",
          "attribute_item",
          "inner_attribute_item" ->
          ANNOTATION;
      case "call",
          "call_expression",
          "method_invocation",
          "new_expression",
          "object_creation_expression",
          "macro_invocation" ->
          CALL;
      case "attribute",
          "member_expression",
          "field_access",
          "selector_expression",
          "field_expression",
          "scoped_identifier",
          "scope_resolution" ->
          MEMBER;
      case "identifier", "constant", "instance_variable", "shorthand_property_identifier" -> NAME;
      case "string",
          "string_literal",
          "raw_string_literal",
          "interpreted_string_literal",
          "template_string",
          "character_literal",
          "char_literal",
          "rune_literal",
          "regex",
          "simple_symbol",
          "bare_string",
          "heredoc_body" ->
          TEXT;
      case "integer",
          "float",
          "number",
          "int_literal",
          "float_literal",
          "integer_literal",
          "decimal_integer_literal",
          "hex_integer_literal",
          "decimal_floating_point_literal" ->
          NUMBER;
      case "true", "false", "none", "nil", "null", "null_literal", "undefined", "boolean_literal" ->
          CONSTANT;
      case "list",
          "tuple",
          "set",
          "dictionary",
          "array",
          "hash",
          "string_array",
          "literal_value",
          "array_expression",
          "array_initializer",
          "element_value_array_initializer" ->
          LIST;
      case "pair", "keyword_argument", "element_value_pair", "keyed_element" -> PAIR;
      case "assignment",
          "assignment_expression",
          "assignment_statement",
          "variable_declarator",
          "short_var_declaration",
          "var_spec",
          "const_spec",
          "let_declaration",
          "const_item",
          "static_item",
          "operator_assignment" ->
          BINDING;
      case "if_statement",
          "elif_clause",
          "if_expression",
          "if",
          "elsif",
          "unless",
          "if_modifier",
          "unless_modifier",
          "ternary_expression",
          "conditional",
          "conditional_expression" ->
          BRANCH;
      case "case_clause",
          "switch_case",
          "switch_default",
          "switch_rule",
          "switch_block_statement_group",
          "expression_case",
          "type_case",
          "default_case",
          "communication_case",
          "match_arm",
          "when" ->
          CASE;
      case "for_statement",
          "for_in_statement",
          "enhanced_for_statement",
          "for_expression",
          "for",
          "while_statement",
          "while_expression",
          "while" ->
          LOOP;
      case "try_statement", "try_with_resources_statement", "begin" -> TRY;
      case "except_clause", "catch_clause", "rescue" -> HANDLER;
      case "return_statement",
          "return_expression",
          "return",
          "continue_statement",
          "continue_expression",
          "next" ->
          EXIT;
      case "raise_statement", "throw_statement" -> THROW;
      case "assert_statement" -> ASSERT;
      case "parenthesized_expression",
          "parenthesized_statements",
          "await",
          "await_expression",
          "try_expression",
          "reference_expression",
          "non_null_expression",
          "expression_statement",
          "expression_list",
          "literal_element" ->
          WRAPPER;
      default -> OTHER;
    };
  }
}
