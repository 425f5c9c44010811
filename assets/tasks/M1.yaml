id: M1
title: { en: Dissertation plan, zh: 学位论文规划 }
purpose:
  en: Scope a dissertation that meets the degree's standard in the time you have.
  zh: 规划一篇在现有时间内能够完成、且达到学位要求的论文。
creates: [dissertation/dissertation_plan.md]
gates: [Q1]
instructions: |
  Establish the degree, discipline, format (monograph or papers), length, deadline, and the regulations, including those
  on AI assistance. Pitch the ambition to the degree: a bachelor's shows competent inquiry, a master's command of a
  method and a literature, a doctorate an original contribution.

  State the problem, one overarching question, and the two to four studies or lines of argument that answer it. For
  each, name the material, the method, and whatever access, approval or skill the student does not yet have. Take stock
  of work already done.

  Most plans are too large. Define the smallest dissertation that would pass, treat the rest as extensions, and give a
  fallback that needs no one else's permission. Keep what the supervisor has agreed distinct from what is only proposed.
shape: |
  Two or three pages that could open a proposal: requirements, problem, questions, intended contribution, approach, core
  and optional scope, resources, and an agenda for the next supervision.
review:
  - The core can be finished with the time, access and skills described.
  - Institutional rules are quoted from a source or listed as unknown.
