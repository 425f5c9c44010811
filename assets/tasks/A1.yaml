id: A1
title: { en: Research question, zh: 研究问题 }
purpose:
  en: Turn a topic into one question that a study could answer.
  zh: 把一个主题收窄为一项研究能够回答的问题。
creates: [framing/research_question.md]
gates: [Q1]
instructions: |
  Find out from the brief and any notes what puzzles the researcher and who would use the answer. Decide what kind of
  answer they are after: a description, an association, a cause, a prediction, an interpretation or a design. The verb
  must match. "Affects" commits them to a causal design; "how do people experience" does not.

  Write three candidates that differ in substance, not wording. Give each the structure that suits it: PICO for an
  intervention, PECO for an exposure, SPIDER for qualitative work, population-concept-context for a scoping review, a
  plain statement of the puzzle for theory. Weigh them by FINER (feasible, interesting, novel, ethical, relevant), with
  feasibility first. Novelty is unknown until the literature has been searched.

  Recommend one. Test it by writing down two different answers that the study could return; if only one is conceivable,
  it is a thesis and not yet a question. If the researcher already has a question, sharpen theirs and explain each
  change.
shape: |
  One or two pages: the question in a sentence; at most three sub-questions; its terms, population, setting and unit of
  analysis; what is out of scope; the data that would answer it; the candidates set aside and why; what the researcher
  must still decide.
review:
  - A named kind of data, within this researcher's reach, could answer the question.
  - It is one question, and its wording does not presume the answer.
  - Nothing about the researcher's setting, access or resources is assumed without a source.
