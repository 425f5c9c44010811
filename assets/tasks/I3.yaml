id: I3
title: { en: Data pipeline, zh: 数据清洗与合并 }
purpose:
  en: Script the path from raw files to analysis data, accounting for every row.
  zh: 用脚本完成从原始文件到分析数据的全过程，并交代每一行数据的去向。
needs: { any: [C4, I5] }
creates: [analysis/, data/cleaning_plan.md]
revises: [data/merge_plan.md]
gates: [Q4]
instructions: |
  Learn each file's layout from its codebook and header, reading no more personal data than you must. State what one row
  is and which columns identify it. Read identifiers as text, so that leading zeros survive, and declare encodings, date
  formats, units and missing-value codes such as -99.

  Write each cleaning rule with its reason. Tell impossible values from merely extreme ones, and flag in preference to
  deleting. Corrections go in code, never into the raw file. Leave imputation and scaling that learn from the data to
  the analysis.

  For every join, state the keys, the expected relation (one to one, many to one) and the fate of unmatched rows, and
  have the script stop when that is violated. Log row counts before and after each step, so that the sample flow can be
  reported from a run and not from expectation.

  Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy of
  the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A trial's
  output is no result.
shape: |
  The cleaning plan is a table of variable, problem, rule and reason. If there are several sources, it also gives the
  order of joins. Numbered scripts in analysis/ rebuild the derived data from nothing and write a log. Write another
  file only if the brief asks for it, or to keep one that exists up to date.
review:
  - No step overwrites raw data, or can drop or multiply rows unnoticed.
  - Scripts and plans hold the same rules, and exclusions agree with the analysis plan.
