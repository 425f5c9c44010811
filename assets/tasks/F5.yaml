id: F5
title: { en: Figures and tables, zh: 图表设计 }
purpose:
  en: Plan the figures and tables that carry the argument, and draft those that have data.
  zh: 规划支撑论证的图表，并为已有数据的图表写出初稿。
needs: { any: [F1, F3] }
creates: [manuscript/figures_tables_plan.md]
revises: [manuscript/tables/, manuscript/figures/]
gates: [Q2, Q3]
instructions: |
  For each display write the one comparison that the reader should make. Use a figure for a pattern, a table for exact
  values, and a sentence for two numbers. Include what the design calls for, such as a participant flow or a table of
  sample characteristics, and move the rest to a supplement.

  Show distributions or estimates with intervals in preference to bars of means. Use common scales across panels, a zero
  baseline for bars, no second y-axis, direct labels, and colours that survive colour blindness and grey print. In
  tables, round to the precision that the data deserve and give units and denominators. A caption stands alone: what is
  shown, for whom, n, and what the error bars are.

  Fill tables only from existing output, and leave shells otherwise. Supply figures as plotting scripts that read the
  real data, or as diagram source; never sketch illustrative data points.

  Before you submit a script, run it with your host's own shell in a temporary folder outside the project, on a copy of
  the data or on made-up rows, and mend what fails. Say in the summary what you ran, or that you could not. A trial's
  output is no result.
shape: |
  The plan lists each display with its message, form, data source, caption, alt text and place in the paper. Tables
  stand in the plan, in the manuscript's markup. Write a table or a figure script as a file of its own only if the brief
  asks for that display, and begin a script with how to run it.
review:
  - Each display makes a point that the paper needs and no other display makes.
  - Table values match their source, and scripts refer to files and columns that exist.
