id: A2
title: { en: Contribution statement, zh: 研究贡献 }
purpose:
  en: Say what readers will know after this paper that they did not know before.
  zh: 说清楚读者读完这篇论文后，会知道哪些此前不知道的东西。
needs: { all: [A1] }
creates: [framing/contribution_statement.md]
gates: [Q1, Q2]
instructions: |
  Find the three to five works in the project that come closest to the research question, and read what each actually
  established. A contribution is the distance from those works, so choose the strongest neighbours, not the easiest to
  beat.

  Name the main kind of advance: a new fact, a mechanism, a boundary condition, a measure, a method, a dataset, or a
  replication that matters. Then complete: "Readers now believe X; this study can show Y; that changes Z." A new country
  or sample counts only with a reason to expect a different result there.

  Keep to one main contribution and at most two lesser ones. If there are no results yet, write conditionally, and say
  what a null result would teach. Avoid "first" and "never studied": say which sources were compared. With no prior work
  in the project, mark the statement provisional and list the searches that would test it.
shape: |
  A paragraph fit for an introduction (about 150 words); a table of closest work, what it showed and what this study
  adds; who should care; what the paper does not claim; the strongest "we knew this already" objection and its answer.
review:
  - Earlier work is described as its own authors would recognise it.
  - The planned design or existing results can deliver the claimed advance.
  - Every statement of novelty is limited to the sources that were read.
