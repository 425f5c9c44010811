id: A4
title: { en: Research gaps, zh: 研究空白分析 }
purpose:
  en: Tell real gaps in knowledge from gaps in your reading.
  zh: 分清哪些是真正的研究空白，哪些只是尚未读到。
needs: { all: [A1] }
creates: [gap_analysis.md]
gates: [Q1, Q2]
instructions: |
  Begin by saying what body of work you can see: how many papers, from which years, gathered how. Then set down what it
  has settled.

  Look for findings that conflict, an assumption that all the studies share but none tests, a weakness common to their
  methods, a mechanism asserted but never observed, and a population for which there is reason to expect something else.
  An old paper's call for future research may since have been answered, so check the later ones.

  Try to close each candidate gap yourself by searching the sources under other names for it. For those that survive,
  ask why they are still open, since the answer may be that they are trivial or impossible, and what decision or theory
  would change if they were filled. Rank by value and by this researcher's means.
shape: |
  The literature examined; three to five gaps, each with evidence, nearest attempt, consequence and a study that could
  fill it; a recommended gap; a database search that would confirm or kill each.
review:
  - Absence from the project's sources is never reported as absence from the literature.
  - No source in the project already fills a listed gap.
  - Each gap has a consequence beyond not having been studied.
