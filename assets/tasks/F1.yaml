id: F1
title: { en: Manuscript outline, zh: 论文提纲 }
purpose:
  en: Plan the paper's argument paragraph by paragraph before writing it.
  zh: 动笔之前，逐段规划论文的论证。
needs: { all: [A1, A2] }
creates: [manuscript/outline.md]
gates: [Q1, Q3]
instructions: |
  State the paper's message in one sentence, then work backwards: what must a sceptical reader accept, and in what
  order, to believe it? Whatever does not serve that chain goes to a supplement or is cut.

  Take the structure from the kind of paper and the venue: IMRaD for most empirical work; context and themes for
  qualitative work; problem, method, properties and evaluation for a methods paper; constructs, argument and
  propositions for theory. Give each item of the relevant reporting guideline a home now, while it is cheap.

  Write each planned paragraph as the sentence it will establish, not as a topic label, and beside it name the source,
  table or figure that will carry it. Where the analysis is not yet done, write the question that the paragraph will
  answer and leave the finding open.
shape: |
  A working title and the message; sections with word budgets that add up to the limit; a line for each paragraph with
  its evidence; planned tables and figures; material still missing; a suggested order of writing.
review:
  - Read alone, the paragraph sentences make a complete argument.
  - Each question raised in the introduction has a method, a result and a place in the discussion.
  - No finding is pencilled in ahead of its analysis.
