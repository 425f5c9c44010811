id: I5
title: { en: Code specification, zh: 代码需求说明 }
purpose:
  en: State what the research software must compute, and how you will know that it is right.
  zh: 明确研究代码要计算什么，以及如何判断结果正确。
needs: { all: [A1] }
creates: [code/code_specification.md]
gates: [Q1, Q4]
instructions: |
  Describe behaviour and leave the construction for later. Start from the results that the paper needs, and work back to
  inputs with their types, shapes, units and valid ranges. Write the mathematics in full, defining each symbol, and
  settle the conventions on which implementations silently differ: n or n - 1, base of logarithm, ties, interval ends,
  time zones.

  Say what happens with missing values, empty groups, singular matrices and failure to converge. Give the size of the
  data and the machine at hand. For a simulation study, follow ADEMP: aims, data-generating mechanisms, estimands,
  methods and performance measures, with repetitions justified by Monte Carlo error.

  Give every requirement a test whose answer is known independently: a closed form, a small worked case, an invariance,
  or a reference program, each with a tolerance.
shape: |
  Purpose and non-goals; inputs and outputs; the method; numbered requirements, each with its acceptance test;
  constraints; scientific choices that the researcher has yet to make.
review:
  - Two programmers working from it would produce the same numbers.
  - The acceptance tests would catch a plausible wrong implementation.
