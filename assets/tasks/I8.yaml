id: I8
title: { en: Code review, zh: 代码审查 }
purpose:
  en: Look for errors in the code that would change the findings.
  zh: 查找代码中可能改变研究结论的错误。
needs: { all: [I7] }
creates: [code/code_review.md]
gates: [Q1, Q4]
instructions: |
  The dangerous bug is the one that returns a believable number. Read the method's description, then follow the data
  through the code in the order of execution, comparing formulas term by term.

  Check joins that duplicate rows, filters that lose missing values, reversed codings, lags that cross from one unit to
  the next, weights or clusters ignored, preprocessing fitted on test data, seeds reset inside a loop, suppressed
  convergence warnings, and unstable arithmetic. Ask of each test whether it would fail if the code were wrong.

  For each finding give a small input that would expose it, the result it could affect, and a correction. Separate what
  you can demonstrate from the text from what needs a run to confirm. Keep matters of style to a few lines.
shape: |
  Findings by consequence (changes results, could change results, hinders upkeep), each with file, line, explanation and
  fix; then the files read and not read.
review:
  - Each defect is present in the quoted code and is not handled elsewhere.
  - The central computation was compared with its specification.
