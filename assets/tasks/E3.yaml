id: E3
title: { en: Meta-analysis, zh: Meta 分析（元分析） }
purpose:
  en: Write the meta-analysis script, then report what it gives when you run it.
  zh: 编写元分析脚本，待你运行后再报告结果。
needs: { all: [E2] }
creates: [meta_analysis_results.md]
revises: [analysis/]
gates: [Q1, Q2, Q4]
instructions: |
  Follow meta_analysis_plan.md, using the inputs in effect_size_table.md. Pooled estimates come from software that the
  researcher runs, never from your own arithmetic.
shape: |
  A data file and script in analysis/. The report gives, for each synthesis, studies and participants, the estimate with
  its confidence interval, tau-squared, I-squared, a prediction interval where there are enough studies, sensitivity
  results, and the software version.
review:
  - The model, measure and studies are those of the plan, or the difference is explained.
  - No pooled figure appears that is not in the output of a run.
steps:
  - id: script
    title: { en: Write the script, zh: 编写脚本 }
    outputs: [analysis/]
    instructions: |
      Copy the inputs into a CSV file, and write a script in the researcher's language, by default R with metafor. It
      computes effect sizes, fits the planned models, runs leave-one-out and the planned sensitivity analyses, draws
      forest plots, prints estimates with confidence and prediction intervals on the natural scale, and saves all
      printed results with package versions to analysis/meta_analysis_output.txt. Begin it with how to run it, for
      someone who has never run a script.

      Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy
      of the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A
      trial's output is no result.
    review:
      - The CSV file agrees with the effect size table, row for row.
  - id: report
    title: { en: Report the results, zh: 报告结果 }
    outputs: [meta_analysis_results.md, analysis/]
    waitsFor:
      en: Run the meta-analysis script in analysis/, keep its output in the project, then say that you are ready.
      zh: 请运行 analysis/ 中的元分析脚本，把输出保留在项目中，然后告知可以继续。
    instructions: |
      Read the output, warnings first, and check that the number of studies is as expected. Turn log and z values back
      into units that readers know, using the script's own figures. Describe heterogeneity by the range of likely true
      effects, since I-squared is only a proportion. Compare subgroups by their interaction test, and treat the finding
      as observational. If the run failed, mend the script, and head the report with the words that there are no results
      yet, the error, and the need to rerun and repeat this task.
