id: I1
title: { en: Implement a method, zh: 实现分析方法 }
purpose:
  en: Turn a planned analysis or a published method into code that you can run and check.
  zh: 把分析计划或已发表的方法写成可运行、可检验的代码。
needs: { any: [C3, I5] }
creates: [analysis/]
gates: [Q1, Q4]
instructions: |
  Read the plan or specification, the codebook and any existing scripts, and write in the language that the researcher
  already uses. Call an established package where one implements the method, and spell out the options whose defaults
  differ between programs: reference levels, degrees of freedom, type of standard error, treatment of missing values.
  For a new method, tie each function to its equation.

  Use the real column names. Stop with a clear message on unexpected input, and report how many rows each model used.
  Keep paths relative, seeds fixed and raw data untouched. Save estimates, warnings and package versions as text, so
  that later writing can cite them.

  Include a check with a known answer, such as recovering a parameter from simulated data, whose files cannot be
  mistaken for findings. Give the command and what success will look like.

  Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy of
  the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A trial's
  output is no result.
shape: |
  As few scripts in analysis/ as will do, the known-answer check among them. The entry point begins with a comment that
  maps each planned analysis to its code and output file.
review:
  - The code fits the planned model on the planned sample, and any choice the plan left open is flagged.
  - Files, columns and package functions that it names exist.
  - No output is written by hand or described as obtained.
