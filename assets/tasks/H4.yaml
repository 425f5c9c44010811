id: H4
title: { en: Fatal flaws and limitations, zh: 致命缺陷与局限分析 }
purpose:
  en: Find anything that would sink the paper, and separate it from ordinary limitations.
  zh: 找出足以否定论文的问题，并与一般性局限区分开。
needs: { any: [F3, F1] }
creates: [revision/fatal_flaw_analysis.md]
revises: [revision/limitations_audit.md, revision/limitation_mitigations.md]
gates: [Q1, Q2]
instructions: |
  Write the main conclusion and the few premises that it cannot do without. Attack each: a treatment wholly confounded
  with site or time, a measure of something else, selection on the outcome, pseudo-replication, test data leaking into
  training, a circular argument, a result already known, or missing ethical approval.

  Call a flaw fatal only if the conclusion falls with it and no reanalysis of these data can restore it. Otherwise it is
  repairable, or a limitation. Where the text is merely silent, ask the question before passing sentence. Finding no
  fatal flaw is a proper result.

  Then audit the limitations that the paper admits: are they the ones that matter, and does each say which way it bends
  the result? For every serious problem give the cheapest honest remedy, whether a narrower claim, another analysis or
  new data. Acknowledging a flaw does not mend it.
shape: |
  One file, the analysis. It opens with a verdict (proceed, repair first, or rethink) and gives each flaw's passage and
  consequence. One section sets stated limitations against actual ones, and the last lists remedy, effort and the claim
  that would survive. Write another file only if the brief asks for it, or to keep one that exists up to date.
review:
  - Each fatal flaw comes with the reasoning by which the conclusion fails.
  - Severity is neither inflated nor softened, and unreported is not confused with undone.
