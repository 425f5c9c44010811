id: L4
title: { en: Evidence and citation plan, zh: 论据与引用计划 }
purpose:
  en: Match each point you want to make with a reading that supports it.
  zh: 为每个想表达的观点找到能够支持它的文献。
needs: { all: [L2] }
creates: [coursework/claim_evidence_plan.md]
revises: [coursework/citation_plan.md]
gates: [Q2]
instructions: |
  List the points that the answer depends on. For each, find the passage in the student's readings that supports it, and
  write the warrant: why this evidence makes that point more believable. Students most often omit that step. Note what
  the source cannot show, and any reading that disagrees.

  Start with the set texts. Explain when a textbook, lecture slide or website will do and when the original study is
  needed. Advise quoting only where the wording itself matters. Where a point has no support, suggest library search
  terms or dropping the point, and never a reference from memory.

  Format one in-text citation and one reference for each kind of source, in the required style, as patterns that the
  student can follow.
shape: |
  One file, the evidence plan. It has point, passage and page, warrant and counter-evidence. A second table has each
  source's details, its use, whether it is required reading, and what is still to be read. Write another file only if
  the brief asks for it, or to keep one that exists up to date.
review:
  - Each passage supports its point when read in context.
  - Required readings are used or their absence is noted, and reference details match the sources.
