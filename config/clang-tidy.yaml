Checks: >
  -*,
  bugprone-*,
  clang-analyzer-core.*,
  clang-analyzer-deadcode.*,
  clang-analyzer-unix.*,
  misc-redundant-expression,
  misc-unused-parameters,
  readability-duplicate-include,
  readability-function-size,
  readability-inconsistent-declaration-parameter-name,
  readability-misleading-indentation,
  readability-redundant-declaration,
  -bugprone-easily-swappable-parameters,
  -bugprone-implicit-widening-of-multiplication-result,
  -bugprone-narrowing-conversions,
  -bugprone-sizeof-expression,
  -bugprone-macro-parentheses,
  -bugprone-reserved-identifier,
  -bugprone-suspicious-include
WarningsAsErrors: '*'
HeaderFilterRegex: '(gimple-passes|plugin|testsuite)/[^.]*\.h'
CheckOptions:
  - key: readability-function-size.LineThreshold
    value: 60
