id: I2
title: { en: Reproduce a result, zh: 复现研究结果 }
purpose:
  en: Write code to reproduce a published result, then compare your run with the paper.
  zh: 编写代码复现已发表的结果，再把你的运行结果与原文对比。
needs: { any: [C3, I5] }
revises: [analysis/]
gates: [Q2, Q4]
instructions: |
  Be clear which exercise this is: the authors' code on their data, new code on their data, or their method on new data.
  Each licenses a different conclusion. The aim is to learn whether the result follows from the description, so never
  adjust choices until the numbers agree without recording every attempt.
shape: |
  In analysis/reproduction/: the scripts, and one report with the targets and their tolerances, a list of guesses made
  where the paper is silent, and after the run a table of published against obtained values.
review:
  - Target values match the paper, and tolerances were set before the run.
  - Obtained values come from saved output, and discrepancies are reported without imputing misconduct.
steps:
  - id: prepare
    title: { en: Set targets and write the code, zh: 确定目标并编写代码 }
    outputs: [analysis/]
    instructions: |
      Copy the values to be reproduced, with table and page, and say how close counts as a match given rounding and
      simulation error. Note the data version and software. Write code that rebuilds the sample first, then the
      descriptive statistics, then the main estimates, saving each as text so that the first divergence can be located.

      Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy
      of the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A
      trial's output is no result.
  - id: compare
    title: { en: Compare with the paper, zh: 与原文对比 }
    outputs: [analysis/]
    waitsFor:
      en: Run the scripts in analysis/reproduction/, keep their output and any error messages in the project, then say that you are ready.
      zh: 请运行 analysis/reproduction/ 中的脚本，把输出和报错信息保留在项目中，然后告知可以继续。
    instructions: |
      Class each target as matched, different or not obtained. For a difference, find the earliest stage at which it
      appears, suspect this code before the paper, and say whether the paper's conclusion is affected. Draft neutral
      questions for the authors about what remains.
