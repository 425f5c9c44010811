id: E3_5
title: { en: Publication bias check, zh: 发表偏倚检验 }
purpose:
  en: Judge whether missing results could have distorted the pooled estimate.
  zh: 判断缺失的研究结果是否可能扭曲合并效应。
needs: { all: [E3] }
creates: [synthesis/publication_bias.md]
revises: [analysis/]
gates: [Q2, Q3]
instructions: |
  Follow the logic of ROB-ME: first the results known to be missing, then the chance of whole studies being missing, and
  only then the pattern in the data. An asymmetric funnel shows small-study effects, which heterogeneity and weak
  methods can also cause. A symmetric one does not clear the literature.
shape: |
  For each synthesis: a table of studies against outcomes measured and reported; the reach of the search; any tests with
  their limits; and a judgement with the likely direction of bias.
review:
  - Asymmetry is not tested with fewer than ten studies, and every statistic comes from a run.
  - Adjusted estimates are offered as sensitivity analyses, not as the true effect.
steps:
  - id: script
    title: { en: Prepare the checks, zh: 准备检验 }
    outputs: [analysis/]
    instructions: |
      Write a script that reuses the meta-analysis data and counts the studies in each synthesis. With ten or more of
      varied size, it draws a contour-enhanced funnel plot, runs a test that suits the measure (Egger's misleads for
      odds ratios and standardised differences; use Peters' or a sample-size-based variant), and fits a selection model.
      With fewer, it prints that no test is informative. It saves its results as text in analysis/.

      Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy
      of the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A
      trial's output is no result.
  - id: judge
    title: { en: Judge the risk, zh: 判断偏倚风险 }
    outputs: [synthesis/publication_bias.md]
    waitsFor:
      en: Run the publication bias script in analysis/, add any trial registrations you have to the project, then say that you are ready.
      zh: 请运行 analysis/ 中的发表偏倚脚本，并把手头的试验注册记录放入项目，然后告知可以继续。
    instructions: |
      Compare each study's registration or methods section with the results it reports. Weigh that with the search's
      coverage of unpublished work and with the script's output. Do not describe a plot that you cannot see, and do not
      use fail-safe N. Say whether the review's conclusion would survive the plausible bias.
